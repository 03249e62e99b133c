import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Props {
  icon: ReactNode;
  label: string;
  aside?: string;
  /** Shown under the line, open or not. */
  notes?(open: boolean): string[];
  children: ReactNode;
}

/** A line of the timeline that opens. Its content can be long, so it is drawn only while open. */
export function Fold({ icon, label, aside, notes, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="step-line" aria-expanded={open} onClick={() => setOpen(!open)}>
        {icon}
        <span className="step-label">{label}</span>
        {aside && <span className="step-aside">{aside}</span>}
        <ChevronRight className="chevron" />
      </button>
      {notes?.(open).map((note, index) => (
        <p key={index} className="step-note">
          {note}
        </p>
      ))}
      {open && <div className="step-body">{children}</div>}
    </>
  );
}
