import "./revision.css";
import { ChevronLeft, ChevronRight, GitCompareArrows, Pencil, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Turn } from "../bindings/Turn";
import { IconButton } from "../common/IconButton";
import { useActions, useAppState } from "../state/context";
import { currentThread, isBusy } from "../state/selectors";
import { originalOf, versionsOf } from "../state/versions";
import { useWords } from "../words/words";
import { Comparison } from "./Comparison";

/** Moves among a text's versions, and makes a new one. */
export function VersionBar({ session, turn }: { session: string; turn: Turn }): ReactNode {
  const { t } = useWords();
  const { openRevision, revise, showRevised, report } = useActions();
  const busy = useAppState(isBusy);
  const versions = versionsOf(
    useAppState((state) => currentThread(state).turns),
    originalOf(turn),
  );
  const [compares, setCompares] = useState(false);
  const index = versions.findIndex(({ id }) => id === turn.id);
  const leadingTo = (version: Turn | undefined): { "aria-disabled": boolean; onClick(): void } => ({
    "aria-disabled": !version,
    onClick: () => version && showRevised(version === versions.at(-1) ? null : version.id),
  });

  async function restore(): Promise<void> {
    const problem = await revise(turn.id, { type: "whole" }, { type: "restore" });
    if (problem) report(problem);
  }

  return (
    <div className="version-bar" data-testid="version-bar">
      <button
        type="button"
        className="button quiet"
        disabled={busy}
        data-testid="revise"
        onClick={() => openRevision(turn.id, { type: "whole" })}
      >
        <Pencil />
        {t("revise")}
      </button>
      {versions.length > 1 && (
        <>
          <IconButton
            icon={ChevronLeft}
            label={t("version-previous")}
            data-testid="revised-previous"
            {...leadingTo(versions[index - 1])}
          />
          <span aria-live="polite" data-testid="revised-count">
            {t("version-position", { number: index + 1, count: versions.length })}
          </span>
          <IconButton
            icon={ChevronRight}
            label={t("version-next")}
            data-testid="revised-next"
            {...leadingTo(versions[index + 1])}
          />
          <button type="button" className="button quiet" data-testid="compare" onClick={() => setCompares(true)}>
            <GitCompareArrows />
            {t("compare")}
          </button>
        </>
      )}
      {index < versions.length - 1 && (
        <button type="button" className="button quiet" disabled={busy} data-testid="restore-version" onClick={restore}>
          <Undo2 />
          {t("version-restore")}
        </button>
      )}
      {compares && (
        <Comparison session={session} versions={versions} shown={index} onClose={() => setCompares(false)} />
      )}
    </div>
  );
}
