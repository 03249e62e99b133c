import "./parts.css";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { PythonView } from "../bindings/PythonView";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { RemoveButton } from "./RemoveButton";
import { SetupProgress } from "./SetupProgress";
import { useSetup } from "./useSetup";

type State = "off" | "ready" | "absent" | "unusable";

/** Whether code can run, and the buttons that change that. */
export function PythonState({ isOff }: { isOff: boolean }): ReactNode {
  const { t } = useWords();
  const view = useAppState((state) => state.python);
  const { task, problem } = useSetup("python");
  return (
    <div className="part" data-testid="python" data-state={task ?? (view && stateOf(view, isOff))}>
      {task && <SetupProgress part="python" />}
      {!task && view && <Findings view={view} state={stateOf(view, isOff)} />}
      {!task && !view && !problem && (
        <div className="part-state">
          <Spinner />
          <p className="muted">{t("python-looking")}</p>
        </div>
      )}
      {problem && (
        <ProblemCard problem={problem} offerFix={false}>
          {!view && <LookAgain />}
        </ProblemCard>
      )}
    </div>
  );
}

function stateOf({ problem }: PythonView, isOff: boolean): State {
  if (isOff) return "off";
  if (!problem) return "ready";
  return problem.code === "python_not_installed" ? "absent" : "unusable";
}

function Findings({ view, state }: { view: PythonView; state: State }): ReactNode {
  const { t, size, locale } = useWords();
  const { setUpPart, removePart } = useActions();
  const engine = view.engine ?? "";
  const libraries = new Intl.ListFormat(locale, { style: "narrow" }).format(view.libraries);
  // Setting up again may mend an installation that fails.
  const canSetUp = state !== "off" && view.engine !== null && (state !== "ready" || !view.is_installed);

  return (
    <>
      {state === "unusable" && view.problem && (
        <ProblemCard problem={view.problem} offerFix={false}>
          <LookAgain />
        </ProblemCard>
      )}
      {(state !== "unusable" || canSetUp || view.is_installed) && (
        <div className="part-state">
          <div role="status">
            {state === "off" && <p>{t("python-off")}</p>}
            {state === "absent" && <p>{t("python-absent", { engine })}</p>}
            {state === "ready" && (
              <>
                <p className="service-message">
                  <CircleCheck />
                  {t("python-ready", { engine })}
                </p>
                <p className="field-help">
                  {libraries ? t("python-libraries", { libraries }) : t("python-no-libraries")}
                </p>
              </>
            )}
            {canSetUp && <p className="field-help">{t("python-download", { size: size(view.download_bytes) })}</p>}
          </div>
          {view.is_installed && (
            <RemoveButton
              question={t("python-remove-title")}
              warning={t("python-remove-warning")}
              data-testid="python-remove"
              onRemove={() => removePart("python")}
            />
          )}
          {canSetUp && (
            <button
              type="button"
              className="button primary"
              data-testid="python-setup"
              onClick={() => setUpPart("python")}
            >
              {t("set-up")}
            </button>
          )}
        </div>
      )}
    </>
  );
}

function LookAgain(): ReactNode {
  const { t } = useWords();
  const { lookForEngine } = useActions();
  return (
    <button type="button" className="button" data-testid="python-look" onClick={() => lookForEngine("python")}>
      {t("look-again")}
    </button>
  );
}
