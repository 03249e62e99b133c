import { type ReactNode, useState } from "react";
import type { LibraryDocument } from "../bindings/LibraryDocument";
import type { Work } from "../bindings/Work";
import type { WorkKind } from "../bindings/WorkKind";
import { FormDialog } from "../common/FormDialog";
import { Field } from "../settings/Field";
import { OutcomeView } from "../settings/OutcomeView";
import { SelectField } from "../settings/SelectField";
import { useAttempt } from "../settings/useAttempt";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";

const KINDS: WorkKind[] = [
  "article",
  "preprint",
  "conference_paper",
  "book",
  "chapter",
  "thesis",
  "report",
  "news",
  "web_page",
  "dataset",
  "other",
];
const DETAILS = ["date", "container", "volume", "issue", "pages", "publisher", "url"] as const;

function linesOf({ authors }: Work): string {
  return authors.map(({ family, given }) => (given ? `${family}, ${given}` : family)).join("\n");
}

export function RecordDialog({ document, onClose }: { document: LibraryDocument; onClose(): void }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { readLibrary } = useActions();
  const [work, setWork] = useState(document.work);
  const [authors, setAuthors] = useState(linesOf(document.work));
  const { outcome, run } = useAttempt();
  const field = (name: (typeof DETAILS)[number] | "title" | "doi", action?: ReactNode): ReactNode => (
    <Field
      key={name}
      label={t("record-field", { name })}
      data-testid={`record-${name}`}
      value={work[name]}
      action={action}
      onChange={(text) => setWork({ ...work, [name]: text })}
    />
  );

  const fill = (): Promise<void> =>
    run(t("loading"), async () => {
      const found = await host.lookUpDoi(work.doi);
      const known = Object.entries(found).filter(
        ([, value]) => value !== "" && !(Array.isArray(value) && value.length === 0),
      );
      setWork({ ...work, ...Object.fromEntries(known) });
      setAuthors(linesOf(found) || authors);
      return t("record-filled");
    });

  const save = (): Promise<void> =>
    run(t("saving"), async () => {
      // Names that were not touched are not read again, which could take an organisation for a person.
      const names = authors === linesOf(work) ? work.authors : await host.readNames(authors);
      await host.correctRecord(document.id, { ...work, authors: names });
      await readLibrary();
      onClose();
      return t("saved");
    });

  return (
    <FormDialog
      title={t("record-edit")}
      name="record-dialog"
      onClose={onClose}
      actions={
        <button type="button" className="button primary" data-testid="record-save" onClick={save}>
          {t("save")}
        </button>
      }
    >
      {field(
        "doi",
        <button type="button" className="button" disabled={!work.doi.trim()} data-testid="record-fill" onClick={fill}>
          {t("record-fill")}
        </button>,
      )}
      {outcome && <OutcomeView outcome={outcome} testId="record-outcome" />}
      {field("title")}
      <label className="field">
        {t("record-authors")}
        <textarea rows={3} value={authors} onChange={(event) => setAuthors(event.target.value)} />
      </label>
      <div className="record-details">
        <SelectField
          label={t("record-field", { name: "kind" })}
          options={KINDS.map((kind) => [kind, t("record-kind", { kind })])}
          value={work.kind}
          onChange={(kind) => setWork({ ...work, kind: kind as WorkKind })}
        />
        {DETAILS.map((name) => field(name))}
      </div>
    </FormDialog>
  );
}
