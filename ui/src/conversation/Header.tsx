import { TextSearch } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../common/IconButton";
import { SessionFiles } from "../files/SessionFiles";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { ExportMenu } from "./ExportMenu";

export function Header({ session }: { session: string }): ReactNode {
  const { t } = useWords();
  const { find } = useActions();
  const summaries = useAppState((state) => state.summaries);
  const loadedTitle = useAppState((state) => state.threads.get(session)?.title);
  // The list holds only the newest sessions.
  const title = summaries?.find((summary) => summary.session === session)?.title ?? loadedTitle;
  return (
    <header className="pane-header conversation-header">
      <h1 className="conversation-title truncate">{title ?? t("new-session")}</h1>
      <IconButton icon={TextSearch} label={t("find-label")} data-testid="open-find" onClick={() => find(0)} />
      <SessionFiles session={session} />
      <ExportMenu session={session} turn={null} />
    </header>
  );
}
