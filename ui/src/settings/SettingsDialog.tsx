import "./SettingsDialog.css";
import * as Dialog from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Confirm } from "../common/Confirm";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { onDemand } from "../common/onDemand";
import { useReturnFocus } from "../common/useReturnFocus";
import { useActions, useAppState } from "../state/context";
import type { SettingsTab } from "../state/store";
import { useWords } from "../words/words";

const usePages = onDemand(() => import("./SettingsPages"));

export function SettingsDialog(): ReactNode {
  const tab = useAppState((state) => state.settingsTab);
  return tab && <OpenDialog tab={tab} />;
}

function OpenDialog({ tab }: { tab: SettingsTab }): ReactNode {
  const { t } = useWords();
  const { showSettings } = useActions();
  const pages = usePages();
  const returnFocus = useReturnFocus();
  const content = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState<{ leave(): void } | null>(null);

  /** A form marks itself `data-unsaved`. Leaving then waits for the user's word, with that form in sight. */
  function askToLeave(leave: () => void): void {
    const form = content.current?.querySelector('[data-unsaved="true"]');
    const page = form?.closest<HTMLElement>("[data-page]");
    if (page) {
      // The focus must move to that page first, since the question gives it back to where it was.
      flushSync(() => showSettings(page.dataset.page as SettingsTab));
      setHeld({ leave });
    } else {
      leave();
    }
  }

  return (
    <Dialog.Root open onOpenChange={() => askToLeave(() => showSettings(null))}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          ref={content}
          className="dialog settings floating"
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          // Neither a stray click nor leaving an input method's candidates is a wish to close.
          onInteractOutside={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
        >
          <Dialog.Title className="settings-title">{t("settings")}</Dialog.Title>
          {pages && <pages.SettingsPages tab={tab} askToLeave={askToLeave} />}
          <Dialog.Close asChild>
            <IconButton icon={X} className="settings-close" label={t("close-settings")} data-testid="close-settings" />
          </Dialog.Close>
          {held && (
            <Confirm
              title={t("unsaved-title")}
              description={t("unsaved-warning")}
              action={t("unsaved-discard")}
              onConfirm={held.leave}
              onClose={() => setHeld(null)}
            />
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
