import type { ReactNode } from "react";
import { SessionFiles } from "../files/SessionFiles";
import { useAppState } from "../state/context";
import { useWords } from "../words/words";
import { ExportMenu } from "./ExportMenu";

export function Header({ session }: { session: string }): ReactNode {
  const { t } = useWords();
  const summaries = useAppState((state) => state.summaries);
  const title = summaries?.find((summary) => summary.session === session)?.title;
  return (
    <header className="pane-header conversation-header">
      <h1 className="conversation-title truncate">{title ?? t("new-session")}</h1>
      <SessionFiles session={session} />
      <ExportMenu session={session} turn={null} />
    </header>
  );
}
