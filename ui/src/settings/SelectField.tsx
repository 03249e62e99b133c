import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

interface Props extends Omit<ComponentProps<"select">, "onChange"> {
  options: [value: string, label: string][];
  onChange(value: string): void;
}

export function SelectField({ label, help, ...select }: Props & { label: string; help?: string }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <Select id={id} aria-describedby={help && `${id}-help`} {...select} />
      {help && (
        <p className="field-help" id={`${id}-help`}>
          {help}
        </p>
      )}
    </div>
  );
}

export function Select({ options, onChange, ...select }: Props): ReactNode {
  return (
    <span className="select">
      <select onChange={(event) => onChange(event.target.value)} {...select}>
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}
