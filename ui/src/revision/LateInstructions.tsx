import { CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { useActions, useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
import { useWords } from "../words/words";

/** Offers each instruction that came too late for a report as a revision, until it has been made. */
export function LateInstructions({ turn }: { turn: Turn }): ReactNode {
  const { t } = useWords();
  const { openRevision } = useActions();
  const turns = useAppState((state) => currentThread(state).turns);
  const isOpen = (text: string): boolean =>
    !turns.some(({ revision, question }) => revision?.number && question === text);
  return turn.research?.late_instructions?.filter(isOpen).map((text, index) => (
    <p key={index} className="check-line" data-testid="late-instruction">
      <CornerDownRight />
      {t("instruction-late", { text })}
      <button type="button" className="button" onClick={() => openRevision(turn.id, { type: "whole" }, text)}>
        {t("instruction-apply")}
      </button>
    </p>
  ));
}
