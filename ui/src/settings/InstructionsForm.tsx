import { type ReactNode, useId, useState } from "react";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Intro } from "./Intro";
import { ServiceForm } from "./ServiceForm";
import { useAttempt } from "./useAttempt";

const MOST_CHARACTERS = 4000;

export function InstructionsForm({ saved }: { saved: string }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const text = typed ?? saved;
  // The engine counts code points. `maxLength` would count otherwise, and cut a pasted text without a word.
  const count = [...text].length;
  const excess = count - MOST_CHARACTERS;

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveInstructions(text));
      setTyped((now) => (now === typed ? null : now));
      return t("answers-saved");
    });

  return (
    <ServiceForm
      name="instructions"
      saveTestId="save-instructions"
      outcome={attempt.outcome}
      isUnsaved={text !== saved}
      canSave={text !== saved && excess <= 0}
      saveLabel={t("save")}
      onSave={save}
    >
      <Intro title={t("answers-instructions")} titleId={id}>
        {t("answers-instructions-intro")}
      </Intro>
      <div className="field">
        <textarea
          rows={3}
          aria-labelledby={id}
          aria-describedby={`${id}-count`}
          aria-invalid={excess > 0}
          placeholder={t("answers-instructions-example")}
          data-testid="instructions"
          value={text}
          onChange={(event) => {
            attempt.clear();
            setTyped(event.target.value);
          }}
        />
        <p className="field-help" id={`${id}-count`}>
          {t("answers-instructions-count", { count, most: MOST_CHARACTERS })}{" "}
          <strong role="status">{excess > 0 && t("answers-instructions-excess", { excess })}</strong>
        </p>
      </div>
    </ServiceForm>
  );
}
