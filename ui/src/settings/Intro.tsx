import type { ReactNode } from "react";

interface Props {
  title: string;
  /** For a field that the title names. */
  titleId?: string;
  children: ReactNode;
}

/** The title of a part of the settings, and what it is for. */
export function Intro({ title, titleId, children }: Props): ReactNode {
  return (
    <div className="service-intro">
      <h3 id={titleId}>{title}</h3>
      <p className="muted">{children}</p>
    </div>
  );
}
