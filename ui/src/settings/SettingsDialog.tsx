import "./SettingsDialog.css";
import * as Dialog from "@radix-ui/react-dialog";
import * as Tabs from "@radix-ui/react-tabs";
import {
  Calculator,
  Database,
  FolderOpen,
  Globe,
  LibraryBig,
  ListChecks,
  PenLine,
  Plug,
  Search,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { ProblemCard } from "../common/ProblemCard";
import { useReturnFocus } from "../common/useReturnFocus";
import { McpPanel } from "../mcp/McpPanel";
import { useActions, useAppState, useHost } from "../state/context";
import type { SettingsTab } from "../state/store";
import { useWords } from "../words/words";
import { CalculatePanel } from "./CalculatePanel";
import { CheckPanel } from "./CheckPanel";
import { DatabasePanel } from "./DatabasePanel";
import { LibraryPanel } from "./LibraryPanel";
import { ModelPanel } from "./ModelPanel";
import { SearchPanel } from "./SearchPanel";
import { WebPanel } from "./WebPanel";

const TABS = [
  { name: "model", Icon: PenLine, Panel: ModelPanel },
  { name: "search", Icon: Search, Panel: SearchPanel },
  { name: "web", Icon: Globe, Panel: WebPanel },
  { name: "library", Icon: LibraryBig, Panel: LibraryPanel },
  { name: "calculate", Icon: Calculator, Panel: CalculatePanel },
  { name: "databases", Icon: Database, Panel: DatabasePanel },
  { name: "mcp", Icon: Plug, Panel: McpPanel },
  { name: "check", Icon: ListChecks, Panel: CheckPanel },
] as const;

export function SettingsDialog(): ReactNode {
  const tab = useAppState((state) => state.settingsTab);
  return tab && <OpenDialog tab={tab} />;
}

function OpenDialog({ tab }: { tab: SettingsTab }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { showSettings, report } = useActions();
  const view = useAppState((state) => state.settings);
  const labels = {
    model: t("tab-model"),
    search: t("tab-search"),
    web: t("tab-web"),
    library: t("library"),
    calculate: t("tab-calculate"),
    databases: t("tab-databases"),
    mcp: t("tab-mcp"),
    check: t("tab-check"),
  };
  const returnFocus = useReturnFocus();

  return (
    <Dialog.Root open onOpenChange={() => showSettings(null)}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className="dialog settings floating"
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          // Neither a stray click nor leaving an input method's candidates should throw away a half-filled form.
          onInteractOutside={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
        >
          <Tabs.Root
            className="settings-layout"
            orientation="vertical"
            value={tab}
            onValueChange={(value) => showSettings(value as SettingsTab)}
          >
            <div className="settings-side">
              <Dialog.Title>{t("settings")}</Dialog.Title>
              <Tabs.List className="settings-tabs" aria-label={t("settings")}>
                {TABS.map(({ name, Icon }) => (
                  <Tabs.Trigger key={name} className="settings-tab" value={name} data-testid={`settings-${name}-tab`}>
                    <Icon />
                    {labels[name]}
                  </Tabs.Trigger>
                ))}
              </Tabs.List>
              <button
                type="button"
                className="settings-tab"
                title={view?.path}
                onClick={() => host.openDataFolder().catch(report)}
              >
                <FolderOpen />
                {t("data-folder")}
              </button>
            </div>
            <div className="settings-main">
              {view?.problem && <ProblemCard problem={view.problem} />}
              {/* The panels stay mounted, so that what was typed survives a look at another tab. */}
              {TABS.map(({ name, Panel }) => (
                <Tabs.Content
                  key={name}
                  className="settings-panel"
                  value={name}
                  forceMount
                  hidden={tab !== name}
                  tabIndex={-1}
                >
                  {view && <Panel view={view} />}
                </Tabs.Content>
              ))}
            </div>
          </Tabs.Root>
          <Dialog.Close asChild>
            <IconButton icon={X} className="settings-close" label={t("close-settings")} data-testid="close-settings" />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
