import { type ReactNode, useState } from "react";
import type { PythonEngine } from "../bindings/PythonEngine";
import type { PythonSettings } from "../bindings/PythonSettings";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Advanced } from "./Advanced";
import { Field } from "./Field";
import { Intro } from "./Intro";
import { PythonState } from "./PythonState";
import { RadioRow } from "./RadioRow";
import { isWithin, wholeNumber } from "./ranges";
import { ServiceForm } from "./ServiceForm";
import { useAttempt } from "./useAttempt";

const ENGINES: PythonEngine[] = ["auto", "docker", "bubblewrap", "off"];
const RANGES = { seconds: { least: 1, most: 3600 }, megabytes: { least: 128, most: 65_536 } };

type Limit = keyof typeof RANGES;
type Fields = Record<Limit | "image", string> & { engine: PythonEngine };

export function PythonForm({ saved }: { saved: PythonSettings }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings, lookForEngine } = useActions();
  const attempt = useAttempt();
  const [edits, setEdits] = useState<Partial<Fields>>({});
  const fields = { ...fieldsOf(saved), ...edits };

  // A limit that was set by hand in settings.toml is left alone, even outside the range.
  const isValid = (limit: Limit): boolean => edits[limit] === undefined || isWithin(fields[limit], RANGES[limit]);

  function edit(changes: Partial<Fields>): void {
    attempt.clear();
    setEdits({ ...edits, ...changes });
  }

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      const form = formOf(fields);
      adoptSettings(await host.savePython(form));
      setEdits((now) => (now === edits ? {} : now));
      if (form.engine !== saved.engine || form.image !== saved.image) lookForEngine("python");
      return t("saved");
    });

  const limitField = (limit: Limit, label: string): ReactNode => (
    <Field
      inputMode="numeric"
      label={label}
      help={!isValid(limit) && t("number-invalid", RANGES[limit])}
      aria-invalid={!isValid(limit)}
      data-testid={`python-${limit}`}
      value={fields[limit]}
      onChange={(value) => edit({ [limit]: value })}
    />
  );

  return (
    <ServiceForm
      name="python"
      outcome={attempt.outcome}
      isUnsaved={JSON.stringify(fields) !== JSON.stringify(fieldsOf(saved))}
      canSave={Object.keys(edits).length > 0 && isValid("seconds") && isValid("megabytes")}
      saveLabel={t("save")}
      onSave={save}
    >
      <Intro title={t("python")}>{t("python-intro")}</Intro>
      <PythonState isOff={saved.engine === "off"} />
      <RadioRow
        legend={t("python-engine")}
        options={ENGINES}
        value={fields.engine}
        testId="python-engine"
        labelOf={(engine) => t("python-engine-option", { engine })}
        onChange={(engine) => edit({ engine })}
      />
      <div className="field-pair">
        {limitField("seconds", t("python-time"))}
        {limitField("megabytes", t("python-memory"))}
      </div>
      <Advanced testId="python-advanced">
        <Field
          label={t("python-image")}
          help={t("python-image-help")}
          data-testid="python-image"
          value={fields.image}
          onChange={(image) => edit({ image })}
        />
      </Advanced>
    </ServiceForm>
  );
}

function fieldsOf({ engine, timeout_seconds, memory_megabytes, image }: PythonSettings): Fields {
  return { engine, seconds: String(timeout_seconds), megabytes: String(memory_megabytes), image: image ?? "" };
}

function formOf({ engine, seconds, megabytes, image }: Fields): PythonSettings {
  return {
    engine,
    timeout_seconds: wholeNumber(seconds),
    memory_megabytes: wholeNumber(megabytes),
    image: image.trim() || null,
  };
}
