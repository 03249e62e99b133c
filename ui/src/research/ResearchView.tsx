import "./research.css";
import { CornerDownRight, PenLine, Telescope } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Phase } from "../bindings/Phase";
import type { Research } from "../bindings/Research";
import type { Steer } from "../bindings/Steer";
import type { Turn } from "../bindings/Turn";
import { Disclosure } from "../check/Disclosure";
import { isMending } from "../check/progress";
import { Spinner } from "../common/Spinner";
import { callsOf } from "../exhibits/collect";
import { useActions } from "../state/context";
import { useWords, type Words } from "../words/words";
import { Branches } from "./Branches";
import { Budget } from "./Budget";
import { InstructionField } from "./InstructionField";
import { PlanEditor } from "./PlanEditor";

const SEARCHING: Phase[] = ["investigating", "filling_gaps", "cross_checking"];

interface Props {
  session: string;
  turn: Turn;
  research: Research;
}

/** The plan: to edit, then with its progress, and one line afterwards. */
export function ResearchView({ session, turn, research }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const { steer } = useActions();
  const [open, setOpen] = useState(false);
  const frame = useRef<HTMLElement>(null);
  const { phase, plan, branches, instructions, written, cut_short } = research;
  const live = turn.status === "running" && !isMending(turn);
  const isSearching = live && SEARCHING.includes(phase) && !cut_short;
  const hasStarted = phase !== "planning" && phase !== "awaiting_plan";

  /** Most buttons here vanish once they have worked, which would drop the focus. */
  const keepFocus = (): void => frame.current?.focus({ preventScroll: true });

  function send(order: Steer): void {
    keepFocus();
    void steer(session, order);
  }

  return (
    <section
      className="research"
      ref={frame}
      tabIndex={-1}
      aria-label={t("research")}
      data-testid="research"
      data-phase={phase}
      data-live={live}
    >
      {live && (
        <p className="research-head" role="status">
          {phase === "awaiting_plan" ? <Telescope /> : <Spinner />}
          <strong>{t(`phase-${phase}`)}</strong>
          {phase === "writing" && written.total > 0 && <span>{t("research-written", written)}</span>}
        </p>
      )}
      {!live && hasStarted && (
        <Disclosure open={open} onChange={setOpen} testId="research-recap">
          <Telescope />
          {recap(research, words)}
        </Disclosure>
      )}
      {live && phase === "awaiting_plan" && (
        <PlanEditor session={session} turn={turn.id} proposed={plan} onLeave={keepFocus} />
      )}
      {hasStarted && (live || open) && (
        <div className="research-body">
          <Branches
            branches={branches}
            calls={callsOf(turn)}
            live={live}
            onDrop={isSearching ? (branch) => send({ type: "drop", branch }) : undefined}
          />
          {instructions.length > 0 && (
            <ul className="instructions" aria-label={t("instructions")} data-testid="instructions">
              {instructions.map((text, index) => (
                <li key={index}>
                  <CornerDownRight />
                  {text}
                </li>
              ))}
            </ul>
          )}
          {live && cut_short && <p className="muted">{t(`limit-${cut_short}`)}</p>}
          {live && <Budget turn={turn} plan={plan} />}
          {live && phase !== "done" && (
            <div className="research-foot">
              <InstructionField session={session} turn={turn.id} />
              {isSearching && (
                <button
                  type="button"
                  className="button"
                  data-testid="write-now"
                  onClick={() => send({ type: "write_now" })}
                >
                  <PenLine />
                  {t("write-now")}
                </button>
              )}
            </div>
          )}
        </div>
      )}
    </section>
  );
}

function recap({ branches }: Research, { t }: Words): string {
  const done = branches.filter(({ status }) => status === "done").length;
  const failed = branches.filter(({ status }) => status === "failed").length;
  return [
    t("research"),
    t("research-recap", { done, total: branches.length }),
    failed > 0 && t("recap-failed", { count: failed }),
  ]
    .filter(Boolean)
    .join(" · ");
}
