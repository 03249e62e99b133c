import type { ReactNode } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { useAppState } from "../state/context";

/** Why the session, or else the settings, could not be read. */
export function LoadProblem(): ReactNode {
  const problem = useAppState((state) => state.loadProblem ?? state.settings?.problem);
  if (!problem) return null;
  return (
    <div className="column conversation-problem">
      <ProblemCard problem={problem} />
    </div>
  );
}
