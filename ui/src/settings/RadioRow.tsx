import { type ReactNode, useId } from "react";

interface Props<Option> {
  legend: string;
  options: readonly Option[];
  value: Option;
  help?: string;
  /** Begins the test id of each option. */
  testId: string;
  labelOf(option: Option): ReactNode;
  onChange(option: Option): void;
}

export function RadioRow<Option extends string>(props: Props<Option>): ReactNode {
  const { legend, options, value, help, testId, labelOf, onChange } = props;
  const id = useId();
  return (
    <fieldset className="field" aria-describedby={help ? id : undefined}>
      <legend>{legend}</legend>
      <div className="radio-row">
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={id}
              checked={option === value}
              data-testid={`${testId}-${option}`}
              onChange={() => onChange(option)}
            />
            {labelOf(option)}
          </label>
        ))}
      </div>
      {help && (
        <p className="field-help" id={id}>
          {help}
        </p>
      )}
    </fieldset>
  );
}
