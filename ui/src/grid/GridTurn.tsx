import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { ProblemCard } from "../common/ProblemCard";
import { Coverage } from "../conversation/Coverage";
import { TurnUsage } from "../conversation/TurnUsage";
import { useWords } from "../words/words";
import { GridView } from "./GridView";

/** A turn that only fills the grid, and so has no question or answer to show. */
export function GridTurn({ session, turn }: { session: string; turn: Turn }): ReactNode {
  const { describeActivity } = useWords();
  const last = turn.steps.at(-1);
  const wait = turn.status === "running" && last?.type === "note" && last.activity.code === "retrying" && last.activity;
  return (
    <>
      <GridView session={session} turn={turn} />
      {wait && <p className="turn-ending">{describeActivity(wait)}</p>}
      {turn.error && <ProblemCard problem={turn.error} />}
      {turn.status === "done" && <Coverage turn={turn} />}
      <TurnUsage turn={turn} />
    </>
  );
}
