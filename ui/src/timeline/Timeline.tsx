import "./Timeline.css";
import { Brain, ChevronRight, Info, MessageSquare } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Step } from "../bindings/Step";
import type { Turn } from "../bindings/Turn";
import { isMending } from "../check/progress";
import { Spinner } from "../common/Spinner";
import { callsOf } from "../exhibits/collect";
import type { Draft } from "../state/thread";
import { useWords, type Words } from "../words/words";
import { CallView } from "./CallView";
import { Fold } from "./Fold";
import { awaitsApproval } from "./notes";

/** Open while the turn runs, and one line afterwards. A research has its plan to show progress, so there it stays shut. */
export function Timeline({ turn, draft }: { turn: Turn; draft: Draft | null }): ReactNode {
  const words = useWords();
  const running = turn.status === "running";
  // The streaming reasoning takes the place that its finished step will have, so it stays unfolded.
  const steps: Step[] = draft?.reasoning ? [...turn.steps, { type: "reasoning", text: draft.reasoning }] : turn.steps;
  // Opening for a repair would push away an answer that is being read.
  const leads = running && !turn.research && !isMending(turn);
  if (!leads && steps.length === 0) return null;

  return (
    <details className="timeline" data-testid="timeline" open={leads}>
      <summary>
        {leads ? <Spinner /> : <ChevronRight className="chevron" />}
        <span className="truncate">{leads ? progress(turn, draft, words) : recap(turn, words)}</span>
      </summary>
      <ol className="steps">
        {steps.map((step, index) => (
          <li key={index} data-testid="step" data-type={step.type}>
            <StepView step={step} live={running} />
          </li>
        ))}
      </ol>
    </details>
  );
}

const StepView = memo(function StepView({ step, live }: { step: Step; live: boolean }): ReactNode {
  const { t, describeActivity } = useWords();
  switch (step.type) {
    case "call":
      return <CallView call={step} live={live} />;
    case "reasoning":
      return (
        <Fold icon={<Brain />} label={t("reasoning")}>
          <p className="step-reasoning">{step.text.trim()}</p>
        </Fold>
      );
    case "remark":
      return (
        <p className="step-line">
          <MessageSquare />
          {step.text}
        </p>
      );
    case "note":
      return (
        <p className="step-line">
          <Info />
          {describeActivity(step.activity)}
        </p>
      );
  }
});

function progress(turn: Turn, draft: Draft | null, { t }: Words): string {
  if (turn.steps.some(awaitsApproval)) return t("waiting-for-you");
  if (draft?.blocks.length) return t("writing");
  return draft?.reasoning ? t("thinking") : t("working");
}

function recap(turn: Turn, { t, duration }: Words): string {
  const { steps, ms } = turn;
  const calls = callsOf(turn);
  const sources = new Set(calls.flatMap((call) => call.excerpts.map(({ source }) => source))).size;
  const failed = calls.filter(({ status }) => status === "failed").length;
  return [
    t("recap-steps", { count: steps.length }),
    sources > 0 && t("recap-sources", { count: sources }),
    failed > 0 && t("recap-failed", { count: failed }),
    duration(ms),
  ]
    .filter(Boolean)
    .join(" · ");
}
