import { type ReactNode, useRef, useState } from "react";
import type { ModelForm } from "../bindings/ModelForm";
import type { Problem } from "../bindings/Problem";
import { toProblem } from "../host/host";
import { useHost } from "../state/context";
import { useWords } from "../words/words";
import { Field } from "./Field";

/** Some servers list hundreds. Typing narrows them down. */
const MOST_SHOWN = 24;
/** The fields that decide what is listed. */
const SERVER = ["protocol", "url", "key"] as const;

interface Listing {
  form: ModelForm;
  /** Null while the server is being asked. */
  outcome: string[] | Problem | null;
}

interface Props {
  form: ModelForm;
  testId: string;
  value: string;
  onChange(name: string): void;
}

/** Free text, since not every server lists its models, with the server's list beneath it. */
export function ModelNameField({ form, testId, value, onChange }: Props): ReactNode {
  const { t, describeProblem } = useWords();
  const host = useHost();
  const suggestions = useRef<HTMLUListElement>(null);
  const [latest, setLatest] = useState<Listing | null>(null);
  const listing = SERVER.every((field) => latest?.form[field] === form[field]) ? latest : null;

  async function list(): Promise<void> {
    setLatest({ form, outcome: null });
    const outcome = await host.listModels(form).catch(toProblem);
    setLatest((now) => (now?.form === form ? { form, outcome } : now));
    requestAnimationFrame(() => suggestions.current?.scrollIntoView({ block: "nearest" }));
  }

  function help(): string {
    if (!listing) return t("model-name-help");
    if (listing.outcome === null) return t("model-listing");
    if (Array.isArray(listing.outcome)) return t("model-listed", { count: listing.outcome.length });
    return t("model-list-failed", { cause: describeProblem(listing.outcome) });
  }

  const names = Array.isArray(listing?.outcome) ? [...new Set(listing.outcome)] : [];
  const wanted = names.includes(form.name) ? "" : form.name.toLowerCase();
  const shown = names.filter((name) => name.toLowerCase().includes(wanted)).slice(0, MOST_SHOWN);

  return (
    <div>
      <Field
        label={t("model-name")}
        help={help()}
        action={
          <button type="button" className="button" disabled={!form.url} onClick={list}>
            {t("model-list")}
          </button>
        }
        data-testid={testId}
        value={value}
        onChange={onChange}
        onFocus={() => form.url && !listing && list()}
      />
      {shown.length > 0 && (
        <ul className="chips model-names" ref={suggestions}>
          {shown.map((name) => (
            <li key={name}>
              <button type="button" className="chip" aria-pressed={name === form.name} onClick={() => onChange(name)}>
                <span className="truncate">{name}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
