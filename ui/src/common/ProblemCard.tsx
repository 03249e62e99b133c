import "./ProblemCard.css";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../bindings/Problem";
import { useDeferred } from "../deferred/useDeferred";
import { useAppState } from "../state/context";
import { useWords } from "../words/words";
import { FixButton } from "./FixButton";
import { fixFor } from "./fixes";

interface Props {
  problem: Problem;
  /** False where the user is already at the place that fixes it. */
  offerFix?: boolean;
  /** More buttons. */
  children?: ReactNode;
}

export function ProblemCard({ problem, offerFix = true, children }: Props): ReactNode {
  const { t, explain } = useWords();
  const { message, hint, cause } = explain(problem);
  return (
    <div className="problem" role="alert" data-testid="problem" data-code={problem.code}>
      <CircleAlert />
      <div className="problem-text">
        <p className="problem-message">{message}</p>
        {hint && <p className="problem-hint">{hint}</p>}
        {cause && <p className="problem-cause">{t("technical-cause", { cause })}</p>}
        <div className="problem-actions">
          {offerFix && <OfferedFix problem={problem} />}
          {children}
        </div>
      </div>
    </div>
  );
}

function OfferedFix({ problem }: { problem: Problem }): ReactNode {
  const isDatabasePassword = useAppState(
    ({ settings }) =>
      problem.code === "key_for_other_address" &&
      Object.hasOwn(settings?.settings.databases ?? {}, problem.params.name),
  );
  const deferred = useDeferred();
  const isOcrOn = useAppState(({ settings }) => settings?.settings.library.ocr);
  if (problem.code === "no_text_layer" && isOcrOn) return deferred && <deferred.OcrOffer />;
  const fix = isDatabasePassword ? "databases" : fixFor(problem);
  return fix && <FixButton fix={fix} problem={problem} />;
}
