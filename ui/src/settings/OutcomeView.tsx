import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import type { Outcome } from "./useAttempt";

export function OutcomeView({ outcome, testId }: { outcome: Outcome | null; testId: string }): ReactNode {
  return (
    <div className="service-result" role="status" data-testid={testId} data-state={outcome?.state}>
      {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
      {outcome && outcome.state !== "failed" && (
        <p className="service-message">
          {outcome.state === "busy" ? <Spinner /> : <CircleCheck />}
          {outcome.message}
        </p>
      )}
    </div>
  );
}
