import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  text: ReactNode;
  /** A form or a progress bar, under the rest. */
  more?: ReactNode;
  testId?: string;
  children?: ReactNode;
}

/** A line of the empty conversation: something that Footnote can do, and the button that leads there. */
export function Ability({ icon: Icon, title, text, more, testId, children }: Props): ReactNode {
  return (
    <li className="ability" data-testid={testId}>
      <Icon />
      <div>
        <h2>{title}</h2>
        <p className="muted">{text}</p>
      </div>
      {children}
      {more && <div className="ability-more">{more}</div>}
    </li>
  );
}
