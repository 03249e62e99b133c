import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Progress } from "../bindings/Progress";
import { Confirm } from "../common/Confirm";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

export function LocalChecker({ onDisk }: { onDisk: Progress }): ReactNode {
  const { t } = useWords();
  const { setUpChecker, cancelSetup, removeChecker } = useActions();
  const download = useAppState((state) => state.download);
  const problem = useAppState((state) => state.checkerProblem);
  const [confirming, setConfirming] = useState(false);
  const { done, total } = download ?? onDisk;
  const sizes = { done: megabytes(done), total: megabytes(total) };
  const installed = !download && total > 0 && done === total;
  const unfinished = download !== null || (done > 0 && !installed);

  return (
    <section className="checker" data-testid="checker">
      <div className="option">
        <div>
          <h4>{t("checker")}</h4>
          <p className="field-help">{t("checker-help")}</p>
        </div>
      </div>
      {unfinished && <progress value={done} max={total} aria-label={t("checker")} />}
      <div className="checker-state">
        {installed ? (
          <p className="service-message" role="status">
            <CircleCheck />
            {t("checker-installed", sizes)}
          </p>
        ) : (
          <p className="muted">{unfinished ? t("checker-progress", sizes) : t("checker-size", sizes)}</p>
        )}
        {!download && done > 0 && (
          <button type="button" className="button" onClick={() => setConfirming(true)}>
            {t("remove")}
          </button>
        )}
        {!installed && (
          <button type="button" className="button" onClick={download ? cancelSetup : setUpChecker}>
            {download ? t("stop") : unfinished ? t("checker-resume") : t("checker-download")}
          </button>
        )}
      </div>
      {problem && <ProblemCard problem={problem} offerFix={false} />}
      {confirming && (
        <Confirm
          title={t("checker-remove-title")}
          description={t("checker-remove-warning", sizes)}
          action={t("remove")}
          onConfirm={removeChecker}
          onClose={() => setConfirming(false)}
        />
      )}
    </section>
  );
}
