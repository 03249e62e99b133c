import { type FormEvent, type ReactNode, useState } from "react";
import type { Table } from "../bindings/Table";
import { Field } from "../settings/Field";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

/** Where the user says what a table and its columns mean. */
export function Meanings({ table }: { table: Table }): ReactNode {
  const { t } = useWords();
  const { setMeaning } = useActions();
  // By column; null is the table itself.
  const [typed, setTyped] = useState(new Map<string | null, string>());
  const [isSaved, setSaved] = useState(false);
  const subjects = [{ name: null, meaning: table.meaning }, ...table.columns];

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    for (const [column, text] of typed) {
      if (!(await setMeaning(table.name, column, text.trim()))) return;
    }
    setSaved(true);
  }

  return (
    <form className="meanings" onSubmit={save}>
      <p className="muted">{t("meanings-help")}</p>
      <div className="meanings-fields">
        {subjects.map(({ name, meaning }, place) => (
          <Field
            key={place}
            label={name ?? t("meaning-of-table")}
            data-testid="table-meaning"
            value={typed.get(name) ?? meaning}
            onChange={(text) => {
              setSaved(false);
              setTyped(new Map(typed).set(name, text));
            }}
          />
        ))}
      </div>
      <div className="service-subhead">
        <span role="status">{isSaved && t("saved")}</span>
        <button type="submit" className="button primary" disabled={typed.size === 0} data-testid="table-meaning-save">
          {t("save")}
        </button>
      </div>
    </form>
  );
}
