import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  open: boolean;
  onChange(open: boolean): void;
  testId: string;
  className?: string;
  children: ReactNode;
}

/** A quiet line under an answer that opens to more. */
export function Disclosure({ open, onChange, testId, className = "", children }: Props): ReactNode {
  return (
    <button
      type="button"
      className={`check-line ${className}`}
      aria-expanded={open}
      data-testid={testId}
      onClick={() => onChange(!open)}
    >
      {children}
      <ChevronRight className="chevron" />
    </button>
  );
}
