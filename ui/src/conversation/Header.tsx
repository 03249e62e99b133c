import * as Menu from "@radix-ui/react-dropdown-menu";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { SessionFiles } from "../files/SessionFiles";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

export function Header({ session }: { session: string }): ReactNode {
  const { t } = useWords();
  const { exportSession } = useActions();
  const summaries = useAppState((state) => state.summaries);
  const title = summaries?.find((summary) => summary.session === session)?.title;
  return (
    <header className="pane-header conversation-header">
      <h1 className="conversation-title truncate">{title ?? t("new-session")}</h1>
      <SessionFiles session={session} />
      <Menu.Root>
        <Menu.Trigger className="button quiet" data-testid="export">
          <Download />
          {t("export")}
        </Menu.Trigger>
        <Menu.Portal>
          <Menu.Content className="menu floating" align="end" sideOffset={4}>
            <Menu.Item className="menu-item" onSelect={() => exportSession(session, "md")}>
              {t("export-as-markdown")}
            </Menu.Item>
            <Menu.Item className="menu-item" onSelect={() => exportSession(session, "json")}>
              {t("export-as-json")}
            </Menu.Item>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
    </header>
  );
}
