import * as Dialog from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useWords } from "../words/words";
import { IconButton } from "./IconButton";

interface Props {
  /** The button that opens it. */
  trigger: ReactNode;
  title: string;
  /** Its class and its test id. */
  name: string;
  /** Buttons beside the title. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A dialog to look at, which a click outside closes. */
export function Modal({ trigger, title, name, actions, children }: Props): ReactNode {
  const { t } = useWords();
  const close = useRef<HTMLButtonElement>(null);

  // Radix would focus the first action, which a second Enter would then set off.
  function focusClose(event: Event): void {
    event.preventDefault();
    close.current?.focus();
  }

  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className={`dialog modal floating ${name}`}
          aria-describedby={undefined}
          data-testid={name}
          onOpenAutoFocus={focusClose}
        >
          <div className="pane-header">
            <Dialog.Title className="truncate">{title}</Dialog.Title>
            {actions}
            <Dialog.Close ref={close} asChild>
              <IconButton icon={X} label={t("close")} data-testid="close-dialog" />
            </Dialog.Close>
          </div>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
