import * as Menu from "@radix-ui/react-dropdown-menu";
import { ChevronRight, Download, Folder, Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import { type FocusEvent, type ReactNode, useRef } from "react";
import type { SessionSummary } from "../bindings/SessionSummary";
import { ExportItems } from "../conversation/ExportMenu";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

interface Props {
  summary: SessionSummary;
  isByKeyboard: boolean;
  onClose(): void;
  onRename(): void;
  onPin(): void;
  onDelete(): void;
}

/** Exists only while it is open, since there can be thousands of rows. */
export function SessionMenu({ summary, isByKeyboard, onClose, onRename, onPin, onDelete }: Props): ReactNode {
  const { t } = useWords();

  const { moveSession } = useActions();
  const projects = useAppState((state) => state.library?.projects);
  const firstItem = useRef<HTMLDivElement>(null);

  // Radix came too late to see the key that opened the menu.
  function onFocus({ target, currentTarget, relatedTarget }: FocusEvent): void {
    if (isByKeyboard && target === currentTarget && !currentTarget.contains(relatedTarget)) firstItem.current?.focus();
  }

  /** The menu gives the focus back first, and not in the midst of its own event. */
  const closeThen =
    (action: () => void) =>
    (event: Event): void => {
      event.preventDefault();
      queueMicrotask(() => {
        onClose();
        action();
      });
    };

  return (
    <Menu.Root open modal={false} onOpenChange={() => queueMicrotask(onClose)}>
      <Menu.Trigger className="session-menu-anchor" tabIndex={-1} aria-label={summary.title} />
      <Menu.Portal>
        <Menu.Content
          className="menu floating session-menu"
          align="start"
          collisionPadding={8}
          onFocus={onFocus}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <Menu.Item ref={firstItem} className="menu-item" data-testid="session-rename" onSelect={closeThen(onRename)}>
            <Pencil />
            {t("session-rename")}
          </Menu.Item>
          <Menu.Item className="menu-item" data-testid="session-pin" onSelect={closeThen(onPin)}>
            {summary.pinned ? <PinOff /> : <Pin />}
            {summary.pinned ? t("session-unpin") : t("session-pin")}
          </Menu.Item>
          <Menu.Sub>
            <Menu.SubTrigger className="menu-item" data-testid="session-export">
              <Download />
              {t("export")}
              <ChevronRight className="session-menu-arrow" />
            </Menu.SubTrigger>
            <Menu.Portal>
              <Menu.SubContent className="menu floating" sideOffset={4} collisionPadding={8}>
                <ExportItems session={summary.session} turn={null} />
              </Menu.SubContent>
            </Menu.Portal>
          </Menu.Sub>
          {projects && projects.length > 0 && (
            <Menu.Sub>
              <Menu.SubTrigger className="menu-item" data-testid="session-move">
                <Folder />
                {t("session-move")}
                <ChevronRight className="session-menu-arrow" />
              </Menu.SubTrigger>
              <Menu.Portal>
                <Menu.SubContent className="menu floating" sideOffset={4} collisionPadding={8}>
                  {[...projects, { id: null, name: t("project-none") }].map(({ id, name }) => (
                    <Menu.Item
                      key={id}
                      className="menu-item"
                      disabled={id === (summary.project ?? null)}
                      onSelect={closeThen(() => moveSession(summary.session, id))}
                    >
                      {name}
                    </Menu.Item>
                  ))}
                </Menu.SubContent>
              </Menu.Portal>
            </Menu.Sub>
          )}
          <Menu.Separator className="menu-rule" />
          <Menu.Item className="menu-item" data-testid="session-delete" onSelect={closeThen(onDelete)}>
            <Trash2 />
            {t("delete")}
          </Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
