import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import type { Turn } from "../bindings/Turn";
import { CopyAnswer } from "../conversation/CopyAnswer";
import { ExportMenu } from "../conversation/ExportMenu";
import { SessionFiles } from "../files/SessionFiles";
import { useActions } from "../state/context";
import { originalOf } from "../state/versions";
import { useWords } from "../words/words";
import { openerId } from "./OpenReport";

export function ReportHeader({ session, turn }: { session: string; turn: Turn }): ReactNode {
  const { t } = useWords();
  const { showReport } = useActions();

  function close(): void {
    // The button that leads here exists only once the conversation is drawn again.
    flushSync(() => showReport(null));
    document.getElementById(openerId(originalOf(turn)))?.focus();
  }

  return (
    <header className="pane-header conversation-header">
      <button
        type="button"
        className="button quiet close-report"
        aria-label={t("report-close")}
        data-testid="close-report"
        onClick={close}
      >
        <ArrowLeft />
        {t("conversation")}
      </button>
      <CopyAnswer session={session} turn={turn} />
      <SessionFiles session={session} />
      <ExportMenu session={session} turn={turn.id} />
    </header>
  );
}
