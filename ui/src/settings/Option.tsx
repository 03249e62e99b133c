import type { ReactNode } from "react";

/** A named setting, with its control beside it if it has one. */
export function Option({ title, help, children }: { title: string; help: string; children?: ReactNode }): ReactNode {
  return (
    <div className="option">
      <div>
        <h4>{title}</h4>
        <p className="field-help">{help}</p>
      </div>
      {children}
    </div>
  );
}
