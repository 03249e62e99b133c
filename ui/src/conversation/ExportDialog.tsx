import { CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useCallback, useMemo } from "react";
import { Answer } from "../answer/Answer";
import type { ExportFormat } from "../bindings/ExportFormat";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { FormDialog } from "../common/FormDialog";
import { fileName } from "../common/names";
import { ProblemCard } from "../common/ProblemCard";
import { useReply } from "../common/useReply";
import { SelectField } from "../settings/SelectField";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";

const STYLES: [string, string][] = [
  ["apa", "APA"],
  ["chicago", "Chicago"],
  ["mla", "MLA"],
  ["ieee", "IEEE"],
  ["vancouver", "Vancouver"],
  ["gb-t-7714", "GB/T 7714"],
];
const FORMATS: ExportFormat[] = ["md", "html", "pdf", "docx"];
const NO_CHECKS: SentenceCheck[] = [];

export function ExportDialog(): ReactNode {
  const exporting = useAppState((state) => state.exporting);
  return exporting && <CleanExport {...exporting} />;
}

/** A document to send, shown before it is saved. */
function CleanExport({ session, turn }: { session: string; turn: number | null }): ReactNode {
  const { t, locale } = useWords();
  const host = useHost();
  const { showExportDialog, chooseCitationStyle, exportSession, report } = useActions();
  const style = useAppState((state) => state.citationStyle) ?? (locale === "en" ? "apa" : "gb-t-7714");
  const choices = useMemo(() => ({ turn: turn ?? undefined, clean: true, style }), [turn, style]);
  const { value, problem, isCurrent } = useReply(
    useCallback(() => host.previewExport(session, choices), [host, session, choices]),
  );
  const own: [string, string][] = STYLES.some(([name]) => name === style) ? [] : [[style, fileName(style)]];

  function choose(name: string): void {
    if (name) chooseCitationStyle(name);
    else host.pickStyleFile().then((path) => path && chooseCitationStyle(path), report);
  }

  function save(format: ExportFormat): void {
    showExportDialog(null);
    exportSession(session, format, choices);
  }

  return (
    <FormDialog
      name="export-dialog"
      title={t("export-clean-title")}
      onClose={() => showExportDialog(null)}
      actions={FORMATS.map((format) => (
        <button
          key={format}
          type="button"
          className={format === "docx" ? "button primary" : "button"}
          disabled={!value || !isCurrent}
          data-testid={`clean-${format}`}
          onClick={() => save(format)}
        >
          {t("export-as", { format })}
        </button>
      ))}
    >
      {value && (
        <p className="export-marked" role="status" data-testid="export-marked" data-marked={value.marked > 0}>
          {value.marked > 0 ? <TriangleAlert /> : <CircleCheck />}
          {t("export-marked", { count: value.marked })}
        </p>
      )}
      <SelectField
        label={t("citation-style")}
        options={[...STYLES, ...own, ["", t("citation-style-file")]]}
        value={style}
        data-first-field
        data-testid="citation-style"
        onChange={choose}
      />
      {problem && <ProblemCard problem={problem} />}
      {value && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus.
        <section className="sheet" tabIndex={0} aria-label={t("export-preview")} aria-busy={!isCurrent}>
          <Answer blocks={value.blocks} turn={null} sentences={NO_CHECKS} testId="export-preview" />
        </section>
      )}
    </FormDialog>
  );
}
