import { Plus, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Plan } from "../bindings/Plan";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { Segments } from "../common/Segments";
import { useCosts } from "../common/useCosts";
import { useActions, useAppState } from "../state/context";
import type { PlanEdit } from "../state/store";
import { useWords } from "../words/words";

const MOST_QUESTIONS = 12;
const LENGTHS = ["short", "standard", "long"] as const;

interface Props {
  session: string;
  turn: number;
  proposed: Plan;
  /** Called when the editor is about to go, and the focus with it. */
  onLeave(): void;
}

export function PlanEditor({ session, turn, proposed, onLeave }: Props): ReactNode {
  const { t } = useWords();
  const { editPlan, steer, stop } = useActions();
  const kept = useAppState((state) => state.planEdits.get(session));
  const [starting, setStarting] = useState(false);
  const list = useRef<HTMLOListElement>(null);
  const faultId = useId();

  const edit: PlanEdit =
    kept?.turn === turn
      ? kept
      : {
          turn,
          questions: proposed.questions.length > 0 ? proposed.questions : [""],
          minutes: `${proposed.minutes}`,
          tokens: `${proposed.tokens}`,
          length: proposed.length ?? "standard",
          audience: proposed.audience ?? "",
        };
  const { questions, length, audience } = edit;

  function change(changes: Partial<PlanEdit>): void {
    const next = { ...edit, ...changes };
    const [minutes, tokens] = [amountOf(next.minutes) ?? proposed.minutes, amountOf(next.tokens) ?? proposed.tokens];
    editPlan(session, next, {
      questions: next.questions,
      minutes,
      tokens,
      length: next.length,
      audience: next.audience,
    });
  }

  const asked = questions.map((question) => question.replace(/\s+/g, " ").trim()).filter(Boolean);
  const [minutes, tokens] = [amountOf(edit.minutes), amountOf(edit.tokens)];
  const cost = useCosts().estimate(tokens ?? 0);
  const plan =
    asked.length > 0 && minutes !== null && tokens !== null
      ? { questions: asked, minutes, tokens, length, audience }
      : null;

  function rearrange(next: string[], focused: number): void {
    flushSync(() => change({ questions: next }));
    list.current?.querySelectorAll("textarea")[focused]?.focus();
  }

  function insert(at: number): void {
    if (questions.length < MOST_QUESTIONS) rearrange([...questions.slice(0, at), "", ...questions.slice(at)], at);
  }

  function remove(at: number): void {
    rearrange(
      questions.filter((_, index) => index !== at),
      Math.min(at, questions.length - 2),
    );
  }

  function onKeyDown(event: KeyboardEvent, index: number): void {
    if (event.key !== "Enter" || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    insert(index + 1);
  }

  async function start(): Promise<void> {
    if (!plan) return;
    onLeave();
    setStarting(true);
    setStarting(await steer(session, { type: "start", plan }));
  }

  const amount = (name: "minutes" | "tokens", label: string): ReactNode => (
    <label className="plan-amount">
      {label}
      <input
        className="research-field"
        inputMode="numeric"
        value={edit[name]}
        aria-invalid={amountOf(edit[name]) === null}
        aria-describedby={faultId}
        data-testid={`plan-${name}`}
        onChange={(event) => change({ [name]: event.target.value })}
      />
    </label>
  );

  return (
    <fieldset className="research-body" disabled={starting} aria-label={t("plan")} data-testid="plan-editor">
      <p className="muted">{t("plan-help")}</p>
      <ol className="plan-questions" ref={list}>
        {questions.map((question, index) => (
          <li key={index}>
            <div className="plan-text" data-text={question}>
              <textarea
                className="research-field"
                rows={1}
                value={question}
                aria-label={t("plan-question", { number: index + 1 })}
                data-testid="plan-question"
                onChange={({ target }) =>
                  change({ questions: questions.map((other, at) => (at === index ? target.value : other)) })
                }
                onKeyDown={(event) => onKeyDown(event, index)}
              />
            </div>
            {questions.length > 1 && (
              <IconButton
                icon={X}
                label={t("plan-remove", { number: index + 1 })}
                data-testid="plan-remove"
                onClick={() => remove(index)}
              />
            )}
          </li>
        ))}
      </ol>
      <button
        type="button"
        className="button quiet plan-add"
        disabled={questions.length >= MOST_QUESTIONS}
        data-testid="plan-add"
        onClick={() => insert(questions.length)}
      >
        <Plus />
        {t("plan-add")}
      </button>
      <div className="research-foot">
        <span>{t("plan-length")}</span>
        <Segments
          label={t("plan-length")}
          options={LENGTHS.map((value) => ({ value, label: t("plan-length-name", { length: value }) }))}
          value={length}
          testId="plan-length"
          onChange={(length) => change({ length })}
        />
        <input
          className="research-field plan-audience"
          value={audience}
          aria-label={t("plan-audience")}
          placeholder={t("plan-audience")}
          data-testid="plan-audience"
          onChange={(event) => change({ audience: event.target.value })}
        />
      </div>
      <div className="research-foot">
        <span>{t("plan-budget")}</span>
        {amount("minutes", t("plan-minutes"))}
        {amount("tokens", t("plan-tokens"))}
        {cost && <span data-testid="plan-cost">{t("cost-about", { cost })}</span>}
        <div className="button-row">
          <button
            type="button"
            className="button"
            data-testid="plan-cancel"
            onClick={() => {
              onLeave();
              stop();
            }}
          >
            {t("cancel")}
          </button>
          <button type="button" className="button primary" disabled={!plan} data-testid="plan-start" onClick={start}>
            {t("plan-start")}
          </button>
        </div>
      </div>
      <p id={faultId} className="plan-fault" role="status">
        {!plan && (asked.length === 0 ? t("plan-needs-question") : t("plan-needs-budget"))}
      </p>
    </fieldset>
  );
}

/** A whole number above 0 that fits the engine's 32 bits. An input method may give full-width digits. */
function amountOf(typed: string): number | null {
  const digits = typed.normalize("NFKC").replace(/[,\s]/g, "");
  return /^\d{1,9}$/.test(digits) && Number(digits) > 0 ? Number(digits) : null;
}
