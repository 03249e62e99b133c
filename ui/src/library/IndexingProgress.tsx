import "../settings/parts.css";
import type { ReactNode } from "react";
import type { Indexing } from "../bindings/Indexing";
import { fileName } from "../common/names";
import { Spinner } from "../common/Spinner";
import { useWords } from "../words/words";

export function IndexingProgress({ indexing }: { indexing: Indexing }): ReactNode {
  const { t } = useWords();
  const { done, total } = indexing.progress;
  const reading = total > 0 ? t("library-reading", { done, total }) : t("library-looking");
  return (
    <div className="part library-progress" data-testid="library-progress" data-stage={indexing.stage}>
      {total > 0 && <progress value={done} max={total} aria-label={t("setup-progress")} />}
      <p>
        {total === 0 && <Spinner />}
        <span>{indexing.stage === "reading" ? reading : t("library-embedding", { done, total })}</span>
        {indexing.stage === "reading" && <span className="truncate">{fileName(indexing.file)}</span>}
      </p>
    </div>
  );
}
