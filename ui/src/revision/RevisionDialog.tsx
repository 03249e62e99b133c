import "./revision.css";
import { type KeyboardEvent, type ReactNode, useCallback, useId, useState } from "react";
import type { Problem } from "../bindings/Problem";
import { FormDialog } from "../common/FormDialog";
import { isSendKey } from "../common/keyboard";
import { ProblemCard } from "../common/ProblemCard";
import { Segments } from "../common/Segments";
import { useReply } from "../common/useReply";
import { Field } from "../settings/Field";
import { useActions, useAppState, useHost } from "../state/context";
import type { RevisionForm } from "../state/store";
import { useWords } from "../words/words";

export function RevisionDialog(): ReactNode {
  const form = useAppState(({ revising, current }) =>
    revising?.isOpen && revising.session === current ? revising : null,
  );
  return form && <OpenDialog form={form} />;
}

function OpenDialog({ form: { session, base, part, instruction, text } }: { form: RevisionForm }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { editRevision, revise } = useActions();
  const hasModel = useAppState(({ settings }) =>
    Object.hasOwn(settings?.settings.models ?? {}, settings?.settings.model ?? ""),
  );
  const [way, setWay] = useState<"model" | "hand">(hasModel && text === null ? "model" : "hand");
  const [problem, setProblem] = useState<Problem | null>(null);
  const [isSending, setIsSending] = useState(false);
  const original = useReply(useCallback(() => host.readPart(session, base, part), [host, session, base, part]));
  const textId = useId();
  const canSend =
    !isSending && (way === "model" ? instruction.trim() !== "" : text !== null && text !== original.value);
  const shownProblem = problem ?? original.problem;

  async function send(): Promise<void> {
    if (!canSend) return;
    setIsSending(true);
    const change = way === "model" ? ({ type: "instruct" } as const) : ({ type: "edit", text: text ?? "" } as const);
    setProblem(await revise(base, part, change, instruction));
    setIsSending(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isSendKey(event.nativeEvent)) void send();
  }

  return (
    <FormDialog
      name="revision-dialog"
      title={t("revise-title", { part: part.type })}
      onClose={() => editRevision({ isOpen: false })}
      actions={
        <button type="button" className="button primary" disabled={!canSend} data-testid="revision-send" onClick={send}>
          {way === "model" ? t("revise") : t("revise-save")}
        </button>
      }
    >
      <Segments<typeof way>
        label={t("revise-way")}
        options={[
          { value: "model", label: t("revise-by-model") },
          { value: "hand", label: t("revise-by-hand") },
        ]}
        value={way}
        testId="revision-way"
        onChange={setWay}
      />
      {way === "model" && (
        <Field
          label={t("revise-instruction")}
          placeholder={t("revise-examples")}
          value={instruction}
          data-first-field
          data-testid="revision-instruction"
          onChange={(instruction) => editRevision({ instruction })}
          onKeyDown={onKeyDown}
        />
      )}
      <div className="field">
        <label htmlFor={textId}>{t("revise-text")}</label>
        <textarea
          id={textId}
          className="revision-text"
          readOnly={way === "model" || original.value === null}
          value={(way === "hand" ? text : null) ?? original.value ?? ""}
          data-first-field
          data-testid="revision-text"
          onChange={(event) => editRevision({ text: event.target.value })}
        />
        <p className="field-help">{way === "hand" ? t("revise-hand-help") : t("revise-model-help")}</p>
      </div>
      {shownProblem && <ProblemCard problem={shownProblem} />}
    </FormDialog>
  );
}
