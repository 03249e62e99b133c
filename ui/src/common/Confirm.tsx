import * as AlertDialog from "@radix-ui/react-alert-dialog";
import type { ReactNode } from "react";
import { useWords } from "../words/words";
import { useReturnFocus } from "./useReturnFocus";

interface Props {
  title: string;
  description: string;
  action: string;
  onConfirm(): void;
  onClose(): void;
}

/** Asks before something that cannot be undone. It is open for as long as it is drawn. */
export function Confirm({ title, description, action, onConfirm, onClose }: Props): ReactNode {
  const { t } = useWords();
  const returnFocus = useReturnFocus();
  return (
    <AlertDialog.Root open onOpenChange={onClose}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="backdrop" />
        <AlertDialog.Content className="dialog confirm floating" onCloseAutoFocus={returnFocus}>
          <AlertDialog.Title>{title}</AlertDialog.Title>
          <AlertDialog.Description className="muted">{description}</AlertDialog.Description>
          <div className="button-row">
            <AlertDialog.Cancel className="button">{t("cancel")}</AlertDialog.Cancel>
            <AlertDialog.Action className="button danger" data-testid="confirm" onClick={onConfirm}>
              {action}
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
