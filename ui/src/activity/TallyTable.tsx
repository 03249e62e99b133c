import type { ReactNode } from "react";
import type { Tally } from "../bindings/Tally";
import { useWords } from "../words/words";

const COLUMNS = ["calls", "failures", "mean", "longest", "input", "output"];

interface Props {
  title: string;
  note: string;
  tallies: Tally[];
  testId: string;
  nameOf?(name: string): string;
}

export function TallyTable({ title, note, tallies, testId, nameOf }: Props): ReactNode {
  const { t, duration, locale } = useWords();
  if (tallies.length === 0) return null;
  const exact = new Intl.NumberFormat(locale).format;
  const short = new Intl.NumberFormat(locale, { notation: "compact", maximumFractionDigits: 1 }).format;

  return (
    <div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <section className="usage-scroller" aria-label={title} tabIndex={0}>
        <table className="usage-table" data-testid={testId}>
          <thead>
            <tr>
              <th scope="col">{title}</th>
              {COLUMNS.map((column) => (
                <th key={column} scope="col">
                  {t("usage-column", { column })}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tallies.map(({ name, calls, failures, total_ms, longest_ms, input_tokens, output_tokens }) => (
              <tr key={name} data-name={name}>
                <th scope="row">{nameOf?.(name) ?? name}</th>
                <td>{exact(calls)}</td>
                <td data-failed={failures > 0}>{exact(failures)}</td>
                <td>{duration(Math.round(total_ms / (calls || 1)))}</td>
                <td>{duration(longest_ms)}</td>
                <td title={exact(input_tokens)}>{short(input_tokens)}</td>
                <td title={exact(output_tokens)}>{short(output_tokens)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p className="field-help">{note}</p>
    </div>
  );
}
