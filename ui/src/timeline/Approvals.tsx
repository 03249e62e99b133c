import "./Approvals.css";
import { ShieldQuestionMark } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Activity } from "../bindings/Activity";
import type { Step } from "../bindings/Step";
import { useActions, useHost } from "../state/context";
import { useWords, type Words } from "../words/words";
import { asksApproval } from "./notes";
import { Verbatim } from "./Verbatim";

export function awaitsApproval(step: Step): step is Extract<Step, { type: "call" }> {
  return step.type === "call" && step.status === null && asksApproval(step.notes.at(-1));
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
  const words = useWords();
  const { t } = words;
  const { question, details, allow } = describeRequest(request, words);
  const host = useHost();
  const { report } = useActions();
  const [answered, setAnswered] = useState(false);

  function answer(allowed: boolean): void {
    setAnswered(true);
    host.approve(session, call, allowed).catch((thrown: unknown) => {
      setAnswered(false);
      report(thrown);
    });
  }

  return (
    <div className="approval" role="alert" data-testid="approval" data-code={request.code}>
      <ShieldQuestionMark />
      <p>{question}</p>
      {details.map(([title, text]) => text && <Verbatim key={title} title={title} text={text} />)}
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
          {allow}
        </button>
      </div>
    </div>
  );
}

interface Wording {
  question: string;
  /** What would leave this computer. It stands apart, so that it cannot pass for our own words. */
  details: [title: string, text: string][];
  allow: string;
}

function describeRequest(request: Activity, { t, describeActivity }: Words): Wording {
  switch (request.code) {
    case "approval_needed":
      return { question: t("approval-open"), details: [[t("address"), request.params.url]], allow: t("allow-open") };
    case "approval_to_send": {
      const { method, url, content } = request.params;
      return {
        question: t("approval-send", { method }),
        details: [
          [t("address"), url],
          [t("approval-content"), content],
        ],
        allow: t("allow-send"),
      };
    }
    case "approval_to_type":
      return {
        question: t("approval-type"),
        details: [
          [t("address"), request.params.url],
          [t("approval-text"), request.params.text],
        ],
        allow: t("allow-type"),
      };
    default:
      return { question: describeActivity(request), details: [], allow: t("allow") };
  }
}
