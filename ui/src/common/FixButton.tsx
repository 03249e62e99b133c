import type { ReactNode } from "react";
import type { Problem } from "../bindings/Problem";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { type Fix, spotFor } from "./fixes";

interface Props {
  fix: Fix;
  /** May narrow the fix down to a spot on its page. */
  problem?: Problem;
  className?: string;
  testId?: string;
}

export function FixButton({ fix, problem, className = "button", testId }: Props): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { showLibrary, showSettings, report } = useActions();

  function apply(): void {
    if (fix === "folder") host.openDataFolder().catch(report);
    else if (fix === "library") showLibrary();
    else showSettings(fix === "settings" ? "model" : fix, problem && spotFor(problem));
  }

  const labels: Record<Fix, string> = {
    model: t("fix-model"),
    answers: t("fix-answers"),
    check: t("fix-check"),
    search: t("fix-search"),
    web: t("fix-web"),
    calculate: t("fix-calculate"),
    databases: t("fix-databases"),
    library: t("fix-library"),
    mcp: t("fix-mcp"),
    settings: t("fix-settings"),
    folder: t("fix-folder"),
  };
  return (
    <button type="button" className={className} data-testid={testId} onClick={apply}>
      {labels[fix]}
    </button>
  );
}
