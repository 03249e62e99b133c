import "./Segments.css";
import { type ReactNode, useId } from "react";

interface Props<Option> {
  label: string;
  options: { value: Option; label: string; help?: string; lang?: string }[];
  value: Option;
  /** The group's. Each option has it too, followed by its value. */
  testId: string;
  onChange(option: Option): void;
}

/** A compact row of radio buttons. */
export function Segments<Option extends string>({ label, options, value, testId, onChange }: Props<Option>): ReactNode {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label} data-testid={testId} data-value={value}>
      {options.map((option) => (
        <label key={option.value} title={option.help}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            data-testid={`${testId}-${option.value}`}
            onChange={() => onChange(option.value)}
          />
          <span lang={option.lang}>{option.label}</span>
        </label>
      ))}
    </div>
  );
}
