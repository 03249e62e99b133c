import "./Answer.css";
import type { ReactNode } from "react";
import type { Block } from "../bindings/Block";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { Blocks } from "./Blocks";
import { ChecksContext } from "./checks";

interface Props {
  blocks: Block[];
  checks: SentenceCheck[];
  streaming: boolean;
}

export function Answer({ blocks, checks, streaming }: Props): ReactNode {
  return (
    <div className="answer" data-testid="answer" aria-busy={streaming}>
      <ChecksContext value={checks}>
        <Blocks blocks={blocks} />
      </ChecksContext>
    </div>
  );
}
