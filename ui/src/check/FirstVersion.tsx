import { ChevronRight, History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Answer } from "../answer/Answer";
import type { Version } from "../bindings/Version";
import { useWords } from "../words/words";

/** The answer as it was before the model mended it, on request. */
export function FirstVersion({ version }: { version: Version }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        className="check-line"
        aria-expanded={open}
        data-testid="first-version"
        onClick={() => setOpen(!open)}
      >
        <History />
        {open ? t("first-version-hide") : t("first-version-show")}
        <ChevronRight className="chevron" />
      </button>
      {open && (
        <section className="first-version" aria-label={t("first-version")}>
          <Answer blocks={version.blocks} turn={null} sentences={version.sentences} testId="first-answer" />
        </section>
      )}
    </div>
  );
}
