import type { ReactNode } from "react";
import { useAppState } from "../state/context";
import { useWords } from "../words/words";

/** What came of the files of references that were just added. */
export function ImportedRecords(): ReactNode {
  const { t, explain } = useWords();
  const imported = useAppState((state) => state.importedRecords);
  if (!imported) return null;
  const { faults, ...counts } = imported;
  return (
    <section className="imported-records" role="status" data-testid="imported-records">
      <p>{t("records-imported", counts)}</p>
      {faults.map(explain).map(({ message, hint }, place) => (
        <p key={place} className="shortage">
          {message} <span className="muted">{hint}</span>
        </p>
      ))}
    </section>
  );
}
