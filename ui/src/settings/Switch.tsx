import "./form.css";
import { type ReactNode, useId } from "react";

interface Props {
  label: string;
  help: string;
  on: boolean;
  testId?: string;
  onChange(on: boolean): void;
}

export function Switch({ label, help, on, testId, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="option">
      <div>
        <label htmlFor={id}>{label}</label>
        <p className="field-help" id={`${id}-help`}>
          {help}
        </p>
      </div>
      <button
        type="button"
        id={id}
        className="switch"
        role="switch"
        aria-checked={on}
        aria-describedby={`${id}-help`}
        data-testid={testId}
        onClick={() => onChange(!on)}
      />
    </div>
  );
}
