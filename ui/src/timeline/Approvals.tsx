import "./Approvals.css";
import { ShieldQuestionMark, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Activity } from "../bindings/Activity";
import type { Step } from "../bindings/Step";
import { useActions, useHost } from "../state/context";
import { useWords, type Words } from "../words/words";
import { awaitsApproval } from "./notes";
import { Verbatim } from "./Verbatim";

/** Stands outside the timeline, so that folding that cannot hide a question. */
export function Approvals({ session, steps }: { session: string; steps: Step[] }): ReactNode {
  return steps.filter(awaitsApproval).map(({ id, notes }) => {
    const request = notes.at(-1);
    const change = notes.find(({ code }) => code === "tool_changed");
    // One call can ask more than once.
    return (
      request && (
        <Approval key={`${id}-${notes.length}`} session={session} call={id} request={request} change={change} />
      )
    );
  });
}

interface Props {
  session: string;
  call: number;
  request: Activity;
  /** Why a tool that was always allowed asks again. */
  change: Activity | undefined;
}

function Approval({ session, call, request, change }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const { question, details, allow, allowAlways, deny = t("deny") } = describeRequest(request, words);
  const host = useHost();
  const { report } = useActions();
  const [answered, setAnswered] = useState(false);

  function answer(sending: Promise<void>): void {
    setAnswered(true);
    sending.catch((thrown: unknown) => {
      setAnswered(false);
      report(thrown);
    });
  }

  return (
    <div className="approval" role="alert" data-testid="approval" data-code={request.code}>
      <ShieldQuestionMark />
      <p>{question}</p>
      {change && (
        <div className="approval-change" data-testid="tool-changed">
          <TriangleAlert />
          {words.describeActivity(change)}
        </div>
      )}
      {details.map(([title, text]) => text && <Verbatim key={title} title={title} text={text} />)}
      <div className="button-row">
        <button
          type="button"
          className="button"
          disabled={answered}
          data-testid="deny"
          onClick={() => answer(host.approve(session, call, false))}
        >
          {deny}
        </button>
        {allowAlways && (
          <button
            type="button"
            className="button"
            disabled={answered}
            data-testid="approve-always"
            onClick={() => answer(host.approveAlways(session, call))}
          >
            {allowAlways}
          </button>
        )}
        <button
          type="button"
          className="button primary"
          disabled={answered}
          data-testid="approve"
          onClick={() => answer(host.approve(session, call, true))}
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
  /** For an answer that also holds for later calls. */
  allowAlways?: string;
  deny?: string;
}

function describeRequest(request: Activity, { t, describeActivity }: Words): Wording {
  switch (request.code) {
    case "approval_needed":
      return {
        question: t("approval-open"),
        details: [[t("address"), request.params.url]],
        allow: t("allow-open"),
        allowAlways: t("allow-site"),
      };
    case "approval_to_query":
      return {
        question: t("approval-query"),
        details: [
          [t("approval-query-text"), request.params.query],
          [t("approval-private-words"), request.params.words],
        ],
        allow: t("allow-send"),
        allowAlways: t("allow-queries"),
      };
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
        allowAlways: t("allow-site"),
      };
    case "approval_to_use": {
      const { server, tool, description } = request.params;
      return {
        question: t("approval-use", { server }),
        details: [
          [t("approval-tool"), tool],
          [t("approval-description"), description],
          [t("approval-arguments"), request.params.arguments],
        ],
        allow: t("allow-once"),
        allowAlways: t("allow-always"),
        deny: t("refuse"),
      };
    }
    case "approval_to_search":
      return {
        question: t("approval-search"),
        details: [[t("approval-queries"), request.params.queries]],
        allow: t("allow-search"),
        deny: t("deny-search"),
      };
    default:
      return { question: describeActivity(request), details: [], allow: t("allow") };
  }
}
