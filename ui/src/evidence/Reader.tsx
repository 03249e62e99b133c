import "./Reader.css";
import { ArrowUpRight, ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { CitedCell } from "../bindings/CitedCell";
import type { Original } from "../bindings/Original";
import type { Problem } from "../bindings/Problem";
import type { SourceKind } from "../bindings/SourceKind";
import type { Span } from "../bindings/Span";
import type { TextOf } from "../bindings/TextOf";
import type { TextPart } from "../bindings/TextPart";
import { IconButton } from "../common/IconButton";
import { Segments } from "../common/Segments";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { PageView } from "./PageView";
import { passagesOf } from "./passages";
import { TextView } from "./TextView";
import { usePageDrawer } from "./usePageDrawer";

interface Props {
  of: TextOf;
  highlights: Span[];
  parts: TextPart[];
  original: Original | null | undefined;
  kind: SourceKind;
  /** The cells that are highlighted, if the passage is in a table. */
  cells?: CitedCell[];
  /** Words to point out in the highlighted passages. */
  differing: string[];
}

/** A stored text at its passages, or the real pages of a PDF. It is drawn afresh for each text. */
export function Reader({ of, highlights, parts, original, kind, cells = [], differing }: Props): ReactNode {
  const { t, describeProblem } = useWords();
  const host = useHost();
  const { report } = useActions();
  const draw = usePageDrawer(of, highlights);
  const passages = useMemo(() => passagesOf(parts), [parts]);
  const pages = original?.pages ?? 0;
  const [position, setPosition] = useState(0);
  const [page, setPage] = useState(passages[0]?.page ?? 1);
  const [wantsPage, setWantsPage] = useState(pages > 0);
  const [failure, setFailure] = useState<Problem | null>(null);
  const showsPage = wantsPage && !failure;

  function move(offset: number): void {
    const next = (position + offset + passages.length) % passages.length;
    setPosition(next);
    setPage(passages[next]?.page ?? page);
  }

  function show(view: "page" | "text"): void {
    setWantsPage(view === "page");
    setFailure(null);
  }

  return (
    <>
      {original && (
        <div className="reader-bar">
          {pages > 0 && (
            <Segments
              label={t("reader-view")}
              options={[
                { value: "page", label: t("reader-page") },
                { value: "text", label: t("reader-text") },
              ]}
              value={showsPage ? "page" : "text"}
              testId="show"
              onChange={show}
            />
          )}
          <button
            type="button"
            className="button quiet"
            title={original.name}
            data-testid="open-original"
            onClick={() => host.openOriginal(of).catch(report)}
          >
            {t("open-original")}
            <ArrowUpRight />
          </button>
        </div>
      )}
      {failure && (
        <p className="reader-note" role="alert" data-testid="page-failure">
          {t("page-failed", { cause: describeProblem(failure) })}
        </p>
      )}
      {showsPage ? (
        <PageView
          page={page}
          pages={pages}
          hasPassage={passages.some((passage) => passage.page === page)}
          draw={draw}
          onTurn={setPage}
          onFail={setFailure}
        />
      ) : (
        <TextView parts={parts} target={passages[position]?.part} kind={kind} cells={cells} differing={differing} />
      )}
      {passages.length > 1 && (
        <div className="snapshot-passages">
          <span role="status">{t("passage-position", { position: position + 1, count: passages.length })}</span>
          <IconButton icon={ChevronUp} label={t("previous-passage")} onClick={() => move(-1)} />
          <IconButton icon={ChevronDown} label={t("next-passage")} onClick={() => move(1)} />
        </div>
      )}
    </>
  );
}
