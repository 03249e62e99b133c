import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function Spinner({ label }: { label?: string }): ReactNode {
  return label ? (
    <LoaderCircle className="spinner" role="img" aria-label={label} />
  ) : (
    <LoaderCircle className="spinner" />
  );
}
