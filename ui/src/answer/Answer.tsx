import "./Answer.css";
import { type ReactNode, useMemo } from "react";
import type { Block } from "../bindings/Block";
import { type Checks, ChecksContext } from "../check/context";
import { Blocks } from "./Blocks";

interface Props extends Checks {
  blocks: Block[];
  streaming?: boolean;
  testId?: string;
}

export function Answer({ blocks, turn, sentences, streaming = false, testId = "answer" }: Props): ReactNode {
  const checks = useMemo(() => ({ turn, sentences }), [turn, sentences]);
  return (
    <div className="answer" data-testid={testId} aria-busy={streaming}>
      <ChecksContext value={checks}>
        <Blocks blocks={blocks} />
      </ChecksContext>
    </div>
  );
}
