import "./Approvals.css";
import { ShieldQuestionMark } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Activity } from "../bindings/Activity";
import type { Step } from "../bindings/Step";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";

export function awaitsApproval(step: Step): step is Extract<Step, { type: "call" }> {
  return step.type === "call" && step.status === null && step.notes.at(-1)?.code === "approval_needed";
}

/** Stands outside the timeline, so that folding that cannot hide a question. */
export function Approvals({ session, steps }: { session: string; steps: Step[] }): ReactNode {
  return steps.filter(awaitsApproval).map(({ id, notes }) => {
    const request = notes.at(-1);
    // One call can ask more than once.
    return request && <Approval key={`${id}-${notes.length}`} session={session} call={id} request={request} />;
  });
}

function Approval({ session, call, request }: { session: string; call: number; request: Activity }): ReactNode {
  const { t, describeActivity } = useWords();
  const host = useHost();
  const { report } = useActions();
  const [answered, setAnswered] = useState(false);

  function answer(allow: boolean): void {
    setAnswered(true);
    host.approve(session, call, allow).catch((thrown: unknown) => {
      setAnswered(false);
      report(thrown);
    });
  }

  return (
    <div className="approval" role="alert">
      <ShieldQuestionMark />
      <p>{describeActivity(request)}</p>
      <div className="button-row">
        <button type="button" className="button" disabled={answered} data-testid="deny" onClick={() => answer(false)}>
          {t("deny")}
        </button>
        <button
          type="button"
          className="button primary"
          disabled={answered}
          data-testid="approve"
          onClick={() => answer(true)}
        >
          {t("allow")}
        </button>
      </div>
    </div>
  );
}
