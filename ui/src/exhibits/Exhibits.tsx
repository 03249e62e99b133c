import { memo, type ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { callsOf, exhibitsOf, figuresOf } from "./collect";
import { Figures } from "./Figures";
import { WolframResults } from "./WolframResults";

/** These come before the answer, as they did in time, so that its streaming end stays in view. */
export const Exhibits = memo(function Exhibits({ turn }: { turn: Turn }): ReactNode {
  const calls = callsOf(turn);
  return (
    <>
      <WolframResults results={exhibitsOf(calls, "wolfram")} />
      <Figures pictures={figuresOf(calls)} />
    </>
  );
});
