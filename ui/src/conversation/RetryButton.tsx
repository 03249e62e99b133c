import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { IconButton } from "../common/IconButton";
import { useActions, useAppState } from "../state/context";
import { isBusy } from "../state/selectors";
import { useWords } from "../words/words";

/** `isBrief` gives an icon with no label. */
export function RetryButton({ turn, isBrief = false }: { turn: Turn; isBrief?: boolean }): ReactNode {
  const { t } = useWords();
  const { askAgain } = useActions();
  const busy = useAppState(isBusy);
  const onClick = (): void => void (busy || askAgain(turn, turn.question));
  return isBrief ? (
    <IconButton icon={RotateCw} label={t("ask-again")} aria-disabled={busy} data-testid="retry" onClick={onClick} />
  ) : (
    <button type="button" className="button" disabled={busy} data-testid="retry" onClick={onClick}>
      <RotateCw />
      {t("retry")}
    </button>
  );
}
