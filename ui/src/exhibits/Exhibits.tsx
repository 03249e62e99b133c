import { memo, type ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { Charts } from "../charts/Charts";
import { ResultTable } from "../tables/NamedTable";
import { callsOf, chartsOf, exhibitsOf, figuresOf } from "./collect";
import { Figures } from "./Figures";
import { WolframResults } from "./WolframResults";

/** These come before the answer, as they did in time, so that its streaming end stays in view. */
export const Exhibits = memo(function Exhibits({ turn }: { turn: Turn }): ReactNode {
  const calls = callsOf(turn);
  return (
    <>
      <WolframResults results={exhibitsOf(calls, "wolfram")} />
      <ResultTable names={exhibitsOf(calls, "table").map(({ name }) => name)} />
      <Charts exhibits={chartsOf(calls)} />
      <Figures pictures={figuresOf(calls)} />
    </>
  );
});
