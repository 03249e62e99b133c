import * as Menu from "@radix-ui/react-dropdown-menu";
import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

export function BackupMenu(): ReactNode {
  const { t } = useWords();
  const { exportAll, importSessions } = useActions();
  const isEmpty = useAppState((state) => state.summaries?.length === 0);
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="sidebar-button" title={t("backup")} data-testid="backup-menu">
        <Archive />
        <span className="sidebar-label">{t("backup")}</span>
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu floating" side="top" align="start" sideOffset={4}>
          <Menu.Item className="menu-item" disabled={isEmpty} data-testid="export-all" onSelect={exportAll}>
            {t("backup-all")}
          </Menu.Item>
          <Menu.Item className="menu-item" data-testid="import" onSelect={importSessions}>
            {t("backup-import")}
          </Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
