import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Progress } from "../bindings/Progress";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { stateOf } from "./downloads";
import { RemoveButton } from "./RemoveButton";
import { SetupProgress } from "./SetupProgress";

export function LocalChecker({ onDisk }: { onDisk: Progress }): ReactNode {
  const { t, size } = useWords();
  const { setUpChecker, removeChecker } = useActions();
  const { task, problem } = useAppState((state) => state.setups.checker);
  const sizes = { done: size(onDisk.done), total: size(onDisk.total) };
  const state = stateOf(onDisk);

  return (
    <section className="part" data-testid="checker">
      <div className="option">
        <div>
          <h4>{t("checker")}</h4>
          <p className="field-help">{t("checker-help")}</p>
        </div>
      </div>
      {task ? (
        <SetupProgress part="checker" />
      ) : (
        <div className="part-state">
          {state === "installed" ? (
            <p className="service-message" role="status">
              <CircleCheck />
              {t("download-installed", sizes)}
            </p>
          ) : (
            <p className="muted">{state === "partial" ? t("download-partial", sizes) : t("checker-size", sizes)}</p>
          )}
          {state !== "absent" && (
            <RemoveButton
              question={t("checker-remove-title")}
              warning={t("checker-remove-warning", sizes)}
              onRemove={removeChecker}
            />
          )}
          {state !== "installed" && (
            <button type="button" className="button" onClick={setUpChecker}>
              {state === "partial" ? t("download-resume") : t("download")}
            </button>
          )}
        </div>
      )}
      {problem && <ProblemCard problem={problem} offerFix={false} />}
    </section>
  );
}
