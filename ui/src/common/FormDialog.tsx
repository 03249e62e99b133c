import "../settings/form.css";
import * as Dialog from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../words/words";
import { IconButton } from "./IconButton";
import { useReturnFocus } from "./useReturnFocus";

interface Props {
  title: string;
  /** Its class and its test id. */
  name: string;
  /** The buttons at its foot. */
  actions?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A dialog to work in, which a stray click outside does not close. It is open for as long as it is drawn. */
export function FormDialog({ title, name, actions, onClose, children }: Props): ReactNode {
  const { t } = useWords();
  const returnFocus = useReturnFocus();

  function focusField(event: Event): void {
    const field = (event.currentTarget as HTMLElement | null)?.querySelector<HTMLElement>("[data-first-field]");
    if (!field) return;
    event.preventDefault();
    field.focus();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className={`dialog modal form-dialog floating ${name}`}
          aria-describedby={undefined}
          data-testid={name}
          onInteractOutside={(event) => event.preventDefault()}
          onOpenAutoFocus={focusField}
          onCloseAutoFocus={returnFocus}
        >
          <div className="pane-header">
            <Dialog.Title className="truncate">{title}</Dialog.Title>
            <Dialog.Close asChild>
              <IconButton icon={X} label={t("close")} data-testid="close-dialog" />
            </Dialog.Close>
          </div>
          <div className="form-dialog-body">{children}</div>
          {actions && <div className="button-row">{actions}</div>}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
