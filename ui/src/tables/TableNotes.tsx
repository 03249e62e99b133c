import "./tables.css";
import { Info } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Reading } from "../bindings/Reading";
import type { TableNote } from "../bindings/TableNote";
import { Spinner } from "../common/Spinner";
import { useActions } from "../state/context";
import { useSource } from "../state/useSource";
import { useTable } from "../state/useTable";
import { useWords } from "../words/words";
import { otherReadings } from "./readings";

/** What the reader of a file decided or found, with the buttons that make it decide otherwise. */
export function TableNotes({ name, notes, title }: { name: string; notes: TableNote[]; title?: string }): ReactNode {
  const words = useWords();
  const { t, describeNote } = words;
  const { rereadTable } = useActions();
  const [state, setState] = useState<"idle" | "busy" | "done">("idle");
  if (notes.length === 0) return null;

  async function reread(choice: Partial<Reading>): Promise<void> {
    // A disabled button would lose the focus.
    if (state === "busy") return;
    setState("busy");
    setState((await rereadTable(name, choice)) ? "done" : "idle");
  }

  return (
    <div className="table-notes">
      {state === "busy" ? <Spinner label={t("loading")} /> : <Info />}
      <div>
        {title && <strong>{title}</strong>}
        {notes.map((note, index) => (
          <p key={index} data-testid="table-note" data-code={note.code}>
            <span>{describeNote(note)}</span>
            {otherReadings(note, words).map(({ label, choice }, place) => (
              <button
                key={place}
                type="button"
                className="link"
                data-testid="table-reread"
                onClick={() => reread(choice)}
              >
                {label}
              </button>
            ))}
          </p>
        ))}
        <p className="muted" role="status">
          {state === "done" && t("reread-done")}
        </p>
      </div>
    </div>
  );
}

/** The cells that a chart of these columns leaves out. A result's notes are on the columns that it was made from. */
export function OddCellNotes({ name, labels }: { name: string; labels: string[] }): ReactNode {
  const notes = (useTable(name)?.notes ?? []).filter(
    (note) =>
      note.code === "odd_cells" &&
      (note.params.table !== name || labels.some((label) => label.includes(note.params.column))),
  );
  return <TableNotes name={name} notes={notes} />;
}

/** An attached table's doubtful readings, which an answer may rest on. */
export function AttachmentDoubts({ source: id }: { source: number }): ReactNode {
  const words = useWords();
  const source = useSource(id);
  const table = useTable(source?.kind === "table" ? source.title : undefined);
  if (!table) return null;
  const doubts = table.notes.filter((note) => otherReadings(note, words).length > 0);
  return <TableNotes name={table.name} notes={doubts} title={table.name} />;
}
