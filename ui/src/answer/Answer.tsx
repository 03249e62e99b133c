import "./Answer.css";
import { type ReactNode, useMemo } from "react";
import type { Block } from "../bindings/Block";
import { type Checks, ChecksContext } from "../check/context";
import { RevisableContext } from "../revision/context";
import { useAppState } from "../state/context";
import { isBusy } from "../state/selectors";
import { Blocks } from "./Blocks";

interface Props extends Checks {
  blocks: Block[];
  streaming?: boolean;
  isRevisable?: boolean;
  /** Gives what follows the block at a position. */
  after?: (block: number) => ReactNode;
  testId?: string;
}

export function Answer({
  blocks,
  turn,
  sentences,
  streaming = false,
  isRevisable = false,
  after,
  testId = "answer",
}: Props): ReactNode {
  const checks = useMemo(() => ({ turn, sentences }), [turn, sentences]);
  const base = useAppState((state) => (isRevisable && !isBusy(state) ? turn : null));
  return (
    <div className="answer" data-testid={testId} aria-busy={streaming} data-revisable={base ?? undefined}>
      <ChecksContext value={checks}>
        <RevisableContext value={base}>
          <Blocks blocks={blocks} after={after} />
        </RevisableContext>
      </ChecksContext>
    </div>
  );
}
