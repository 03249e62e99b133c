import "./parts.css";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Spinner } from "../common/Spinner";
import { useActions } from "../state/context";
import type { Setup } from "../state/store";
import { useWords, type Words } from "../words/words";
import { useSetup } from "./useSetup";

interface Props {
  part: string;
  /** False where it can appear although the work was begun somewhere else. */
  takesFocus?: boolean;
}

/** Stands in for a part's buttons while it is being installed or removed. */
export function SetupProgress({ part, takesFocus = true }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const { cancelSetup } = useActions();
  const setup = useSetup(part);
  const { done = 0, total = 0 } = setup.latest?.progress ?? {};
  const cancel = useRef<HTMLButtonElement>(null);

  // The button that began the work has just gone, and the focus with it.
  useLayoutEffect(() => {
    if (takesFocus && document.activeElement === document.body) cancel.current?.focus();
  }, [takesFocus]);

  return (
    <div className="part" data-testid="setup-progress" data-part={part} data-stage={setup.latest?.stage}>
      {total > 0 && <progress value={done} max={total} aria-label={t("setup-progress")} />}
      <div className="part-state">
        {total === 0 && <Spinner />}
        <p className="muted">{describeSetup(setup, words)}</p>
        {setup.task === "installing" && (
          <button
            type="button"
            ref={cancel}
            className="button"
            data-testid="cancel-setup"
            onClick={() => cancelSetup(part)}
          >
            {t("cancel")}
          </button>
        )}
      </div>
    </div>
  );
}

export function describeSetup({ task, latest }: Setup, { t, size }: Words): string {
  if (!latest) return task === "removing" ? t("setup-removing") : t("setup-preparing");
  const stage = t(`stage-${latest.stage}`);
  const { done, total } = latest.progress;
  const countsSteps = latest.stage === "building";
  if (total > 0 && countsSteps) return t("setup-stage-step", { stage, done, total });
  if (total > 0) return t("setup-stage-of", { stage, done: size(done), total: size(total) });
  return done > 0 && !countsSteps ? t("setup-stage-so-far", { stage, done: size(done) }) : t("setup-stage", { stage });
}
