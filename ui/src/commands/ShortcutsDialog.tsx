import "./ShortcutsDialog.css";
import * as Dialog from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../common/IconButton";
import { type Chord, describeChord } from "../common/keyboard";
import { useReturnFocus } from "../common/useReturnFocus";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { COMMANDS } from "./commands";

type Shortcut = [label: string, chords: Chord[]];

const bare = (key: string, shift = false): Chord[] => [{ key, shift, isBare: true }];

export function ShortcutsDialog(): ReactNode {
  const { t } = useWords();
  const { showShortcuts } = useActions();
  const returnFocus = useReturnFocus();
  const anywhere = Object.entries(COMMANDS).flatMap(([name, { chords }]): Shortcut[] =>
    chords ? [[t(`menu-${name}`).replace("…", ""), chords]] : [],
  );
  return (
    <Dialog.Root open onOpenChange={showShortcuts}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className="dialog modal floating shortcuts"
          aria-describedby={undefined}
          data-testid="shortcuts"
          onCloseAutoFocus={returnFocus}
        >
          <div className="pane-header">
            <Dialog.Title>{t("menu-shortcuts")}</Dialog.Title>
            <Dialog.Close asChild>
              <IconButton icon={X} label={t("close")} data-testid="close-dialog" />
            </Dialog.Close>
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
          <div className="shortcuts-groups" tabIndex={0}>
            <Group title={t("keys-anywhere")} shortcuts={anywhere} />
            <div>
              <Group
                title={t("keys-question")}
                shortcuts={[
                  [t("send"), bare("Enter")],
                  [t("keys-new-line"), bare("Enter", true)],
                ]}
              />
              <Group
                title={t("keys-list")}
                shortcuts={[
                  [t("keys-move"), [...bare("↑"), ...bare("↓")]],
                  [t("session-rename"), bare("F2")],
                  [t("keys-menu"), bare("F10", true)],
                  [t("delete"), bare("Delete")],
                  [t("keys-undo"), [{ key: "z" }]],
                ]}
              />
            </div>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Group({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }): ReactNode {
  return (
    <section>
      <h3 className="eyebrow">{title}</h3>
      <dl>
        {shortcuts.map(([label, chords]) => (
          <div key={label}>
            <dt>{label}</dt>
            {chords.map(describeChord).map((keys) => (
              <dd key={keys}>
                <kbd>{keys}</kbd>
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </section>
  );
}
