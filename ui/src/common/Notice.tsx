import "./Notice.css";
import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { IconButton } from "./IconButton";
import { ProblemCard } from "./ProblemCard";
import { UndoNotice } from "./UndoNotice";

const GOOD_NEWS_MS = 6000;

/** The outcome of something that has no place of its own on screen. A problem stays until it is dismissed. */
export function Notice(): ReactNode {
  const { t } = useWords();
  const { dismissNotice } = useActions();
  const notice = useAppState((state) => state.notice);
  const discarded = useAppState((state) => state.discarded.at(-1));

  useEffect(() => {
    if (!notice || notice.type === "problem") return;
    const timer = setTimeout(dismissNotice, GOOD_NEWS_MS);
    return () => clearTimeout(timer);
  }, [notice, dismissNotice]);

  return (
    <div className="notices" role="status">
      {discarded && <UndoNotice discarded={discarded} />}
      {notice && (
        <div className="notice floating">
          {notice.type === "problem" ? (
            <ProblemCard problem={notice.problem} />
          ) : (
            <p className="notice-text">
              {notice.type === "saved" && t("file-saved", notice)}
              {notice.type === "exported" && t("exported", notice)}
              {notice.type === "imported" && t("imported", notice)}
            </p>
          )}
          <IconButton icon={X} label={t("dismiss")} onClick={dismissNotice} />
        </div>
      )}
    </div>
  );
}
