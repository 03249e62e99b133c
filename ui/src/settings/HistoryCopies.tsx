import { type ReactNode, useCallback } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { useReply } from "../common/useReply";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Option } from "./Option";

export function HistoryCopies(): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { restoreCopy } = useActions();
  const summaries = useAppState((state) => state.summaries);
  // Restoring or deleting a session changes what each copy has more than the history.
  const { value: copies, problem } = useReply(useCallback(() => host.listCopies(), [host, summaries]));

  return (
    <>
      <Option title={t("copies")} help={t("copies-help")} />
      {problem && <ProblemCard problem={problem} offerFix={false} />}
      {copies?.length === 0 && <p className="field-help">{t("copies-none")}</p>}
      {copies && copies.length > 0 && (
        <ul className="boxed-list history-copies">
          {copies.map(({ day, sessions, missing }) => (
            <li key={day} data-testid="history-copy">
              <span>
                {day} · {t("copy-sessions", { count: sessions })}
              </span>
              {missing === 0 ? (
                <span className="field-help">{t("copy-complete")}</span>
              ) : (
                <button type="button" className="button" data-testid="restore-copy" onClick={() => restoreCopy(day)}>
                  {t("copy-restore", { count: missing })}
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
