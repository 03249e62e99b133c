import "./wolfram.css";
import { type ReactNode, useState } from "react";
import type { WolframResult } from "../bindings/WolframResult";
import { Disclosure } from "../check/Disclosure";
import { useWords } from "../words/words";
import { WolframCard } from "./WolframCard";

/** More than this would push the answer out of view. */
const RESULTS_IN_SIGHT = 2;

/** Wolfram's terms ask for an area that holds its results and nothing else. */
export function WolframResults({ results }: { results: WolframResult[] }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  if (results.length === 0) return null;
  const cards = results.map((result, index) => <WolframCard key={index} result={result} />);
  const folded = cards.slice(RESULTS_IN_SIGHT);
  return (
    <section className="wolfram-results" aria-label={t("wolfram-results")} data-several={results.length > 1}>
      {cards.slice(0, RESULTS_IN_SIGHT)}
      {folded.length > 0 && (
        <Disclosure open={open} onChange={setOpen} testId="wolfram-more-results">
          {t("wolfram-more-results", { count: folded.length })}
        </Disclosure>
      )}
      {open && folded}
    </section>
  );
}
