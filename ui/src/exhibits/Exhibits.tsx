import { memo, type ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { Charts } from "../charts/Charts";

import { callsOf, chartsOf, exhibitsOf, figuresOf } from "./collect";
import { Figures } from "./Figures";
import { WolframResults } from "./WolframResults";

/** These come before the answer, as they did in time, so that its streaming end stays in view. */
export const Exhibits = memo(function Exhibits({ turn }: { turn: Turn }): ReactNode {
  const calls = callsOf(turn);
  // A report has its charts where it discusses them.
  const placed = (turn.research && turn.figures) ?? [];
  return (
    <>
      <WolframResults results={exhibitsOf(calls, "wolfram")} />

      <Charts exhibits={chartsOf(calls).filter(({ file }) => !placed.some((figure) => figure.file === file))} />
      <Figures pictures={figuresOf(calls)} />
    </>
  );
});
