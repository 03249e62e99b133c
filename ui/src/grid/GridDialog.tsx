import "./grid.css";
import { Plus, X } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { AnswerKind } from "../bindings/AnswerKind";
import { FormDialog } from "../common/FormDialog";
import { IconButton } from "../common/IconButton";
import { useCosts } from "../common/useCosts";
import { useReply } from "../common/useReply";
import { OutcomeView } from "../settings/OutcomeView";
import { Select } from "../settings/SelectField";
import { useAttempt } from "../settings/useAttempt";
import { useActions, useAppState, useHost } from "../state/context";
import { gridRequest } from "../state/gridActions";
import type { AppState } from "../state/store";
import { useWords } from "../words/words";

interface TypedColumn {
  question: string;
  type: AnswerKind["type"];
  /** For a choice, with commas between them. */
  options: string;
}

const KINDS: AnswerKind["type"][] = ["text", "number", "date", "yes_no", "choice"];
const BLANK: TypedColumn = { question: "", type: "text", options: "" };

function keyOf({ question, type, options }: TypedColumn): string {
  const choices = options.split(/[,，、|]/).map((option) => option.trim());
  const kind = { text: "text", number: "number", date: "date", yes_no: "yes/no", choice: `${choices.join("|")}|` }[
    type
  ];
  return `${question.trim()} [${kind}]`;
}

export function GridDialog(): ReactNode {
  const form = useAppState((state) => state.gridForm);
  return form && <GridForm form={form} />;
}

function GridForm({ form: { session, project, columns } }: { form: NonNullable<AppState["gridForm"]> }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { showGridForm, fillGrid } = useActions();
  const { outcome, run } = useAttempt();
  const modelHost = useAppState((state) => state.settings?.model_host);
  const [typed, setTyped] = useState<TypedColumn[]>(() => [
    ...columns.map(({ question, kind }) => ({
      question,
      type: kind.type,
      options: "options" in kind ? kind.options.join(", ") : "",
    })),
    BLANK,
  ]);
  const keys = typed.filter(({ question }) => question.trim()).map(keyOf);
  // The estimate does not depend on the words of a new question, so typing does not ask for it again.
  const counted = typed
    .flatMap((column, place) => {
      if (!column.question.trim()) return [];
      return columns.some(({ question }) => question === column.question.trim()) ? keyOf(column) : `${place}`;
    })
    .join("\n");
  const { value: estimate } = useReply(
    useCallback(
      async () => (counted ? host.estimateGrid(gridRequest(session, project, counted.split("\n"))) : null),
      [host, session, project, counted],
    ),
  );
  const cost = useCosts().estimate(estimate?.tokens ?? 0);
  const change = (place: number, changes: Partial<TypedColumn>): void =>
    setTyped(typed.map((column, other) => (other === place ? { ...column, ...changes } : column)));
  const start = (): Promise<void> =>
    run(t("sending"), () => fillGrid(gridRequest(session, project, keys)).then(() => ""));

  return (
    <FormDialog
      title={session === null ? t("grid-new") : t("grid-edit")}
      name="grid-dialog"
      onClose={() => showGridForm(null)}
      actions={
        <button
          type="button"
          className="button primary"
          disabled={keys.length === 0 || outcome?.state === "busy"}
          data-testid="grid-start"
          onClick={start}
        >
          {t("grid-start")}
        </button>
      }
    >
      <p className="muted">{t("grid-lead")}</p>
      {typed.map(({ question, type, options }, place) => (
        <div key={place} className="field-row grid-column">
          <input
            aria-label={t("grid-question", { number: place + 1 })}
            placeholder={t("grid-example")}
            // biome-ignore lint/a11y/noAutofocus: A new row is added to be typed in.
            autoFocus={place === typed.length - 1}
            data-first-field={place === typed.length - 1 || undefined}
            data-testid="grid-question"
            value={question}
            onChange={(event) => change(place, { question: event.target.value })}
          />
          <Select
            aria-label={t("grid-kind-of", { number: place + 1 })}
            data-testid="grid-kind"
            options={KINDS.map((kind) => [kind, t("grid-kind", { kind })])}
            value={type}
            onChange={(kind) => change(place, { type: kind as TypedColumn["type"] })}
          />
          <IconButton
            icon={X}
            label={t("grid-remove", { number: place + 1 })}
            onClick={() => setTyped(typed.filter((_, other) => other !== place))}
          />
          {type === "choice" && (
            <input
              aria-label={t("grid-options")}
              placeholder={t("grid-options")}
              value={options}
              onChange={(event) => change(place, { options: event.target.value })}
            />
          )}
        </div>
      ))}
      <div>
        <button type="button" className="button" data-testid="grid-add" onClick={() => setTyped([...typed, BLANK])}>
          <Plus />
          {t("grid-add")}
        </button>
      </div>
      <p role="status" data-testid="grid-estimate">
        {estimate && t("grid-estimate", { ...estimate })} {cost && t("cost-about", { cost })}{" "}
        {estimate && modelHost && t("library-notice", { host: modelHost })}
      </p>
      {outcome?.state === "failed" && <OutcomeView outcome={outcome} testId="grid-outcome" />}
    </FormDialog>
  );
}
