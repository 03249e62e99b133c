import "./SettingsDialog.css";
import * as Dialog from "@radix-ui/react-dialog";
import * as Tabs from "@radix-ui/react-tabs";
import { FolderOpen, Globe, ListChecks, PenLine, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { ProblemCard } from "../common/ProblemCard";
import { useReturnFocus } from "../common/useReturnFocus";
import { useActions, useAppState, useHost } from "../state/context";
import type { SettingsTab } from "../state/store";
import { useWords } from "../words/words";
import { CheckPanel } from "./CheckPanel";
import { ModelPanel } from "./ModelPanel";
import { SearchPanel } from "./SearchPanel";

export function SettingsDialog(): ReactNode {
  const tab = useAppState((state) => state.settingsTab);
  return tab && <OpenDialog tab={tab} />;
}

function OpenDialog({ tab }: { tab: SettingsTab }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { showSettings, report } = useActions();
  const view = useAppState((state) => state.settings);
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
                <Tabs.Trigger className="settings-tab" value="model" data-testid="settings-model-tab">
                  <PenLine />
                  {t("tab-model")}
                </Tabs.Trigger>
                <Tabs.Trigger className="settings-tab" value="search" data-testid="settings-search-tab">
                  <Globe />
                  {t("tab-search")}
                </Tabs.Trigger>
                <Tabs.Trigger className="settings-tab" value="check" data-testid="settings-check-tab">
                  <ListChecks />
                  {t("tab-check")}
                </Tabs.Trigger>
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
              {/* The two forms stay mounted, so that what was typed survives a look at another tab. */}
              <Tabs.Content className="settings-panel" value="model" forceMount hidden={tab !== "model"} tabIndex={-1}>
                {view && <ModelPanel view={view} />}
              </Tabs.Content>
              <Tabs.Content
                className="settings-panel"
                value="search"
                forceMount
                hidden={tab !== "search"}
                tabIndex={-1}
              >
                {view && <SearchPanel view={view} />}
              </Tabs.Content>
              <Tabs.Content className="settings-panel" value="check" tabIndex={-1}>
                {view && <CheckPanel view={view} />}
              </Tabs.Content>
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
