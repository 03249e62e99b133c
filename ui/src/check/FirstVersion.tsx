import { History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Answer } from "../answer/Answer";
import type { Version } from "../bindings/Version";
import { useWords } from "../words/words";
import { Disclosure } from "./Disclosure";

/** The answer as it was before the model mended it, on request. */
export function FirstVersion({ version }: { version: Version }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  return (
    <div>
      <Disclosure open={open} onChange={setOpen} testId="first-version">
        <History />
        {open ? t("first-version-hide") : t("first-version-show")}
      </Disclosure>
      {open && (
        <section className="first-version" aria-label={t("first-version")}>
          <Answer blocks={version.blocks} turn={null} sentences={version.sentences} testId="first-answer" />
        </section>
      )}
    </div>
  );
}
