import { type ReactNode, useId } from "react";

interface Props {
  label: string;
  help: string;
  testId: string;
  placeholder?: string;
  value: string;
  onChange(value: string): void;
}

export function LinesField({ label, help, testId, placeholder, value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        rows={4}
        aria-describedby={`${id}-help`}
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        placeholder={placeholder}
        data-testid={testId}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <p className="field-help" id={`${id}-help`}>
        {help}
      </p>
    </div>
  );
}

export function linesOf(text: string): string[] {
  return [...new Set(text.split("\n").map((line) => line.trim()))].filter(Boolean);
}
