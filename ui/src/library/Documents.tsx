import { type ReactNode, useState } from "react";
import type { LibraryDocument } from "../bindings/LibraryDocument";
import type { LibraryView } from "../bindings/LibraryView";
import type { Order } from "../bindings/Order";
import { DoiLink } from "../common/DoiLink";
import { fileName } from "../common/names";
import { Segments } from "../common/Segments";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Byline } from "./Byline";
import { DocumentButton } from "./DocumentButton";
import { PagedList } from "./PagedList";
import { SearchBox } from "./SearchBox";

export function Documents({ revision }: { revision: LibraryView }): ReactNode {
  const { t } = useWords();
  const [filter, setFilter] = useState("");
  const [order, setOrder] = useState<Order>("title");
  return (
    <section>
      <div className="library-subhead">
        <h2>{t("library-documents")}</h2>
        <Segments<Order>
          label={t("library-order")}
          options={(["title", "author", "year"] as const).map((value) => ({
            value,
            label: t("library-order-by", { order: value }),
          }))}
          value={order}
          testId="library-order"
          onChange={setOrder}
        />
        <SearchBox label={t("library-filter")} testId="library-filter" onSettle={setFilter} />
      </div>
      <PagedList
        filter={filter}
        onlyUnread={false}
        order={order}
        revision={revision}
        row={(document) => <DocumentRow key={document.id} document={document} />}
      />
    </section>
  );
}

function DocumentRow({ document }: { document: LibraryDocument }): ReactNode {
  const { t } = useWords();
  const { id, title, path, doi, problem } = document;
  const where = !path.startsWith("record:") && (
    <span className="library-path truncate" title={path}>
      {path}
    </span>
  );
  if (problem) {
    return (
      <li>
        <div className="library-row">
          <span className="library-title truncate">{title}</span>
          <span className="shortage">{t("library-unread")}</span>
          {where}
        </div>
      </li>
    );
  }
  return (
    <li>
      <Tick document={document} />
      <DocumentButton document={id} highlights={[]} testId="library-document">
        <span className="library-title">{title}</span>
        <Byline document={document} />
        {where}
      </DocumentButton>
      {doi && <DoiLink doi={doi} isBrief />}
    </li>
  );
}

/** Whether the project's questions may use the document. */
function Tick({ document: { id, title, is_left_out } }: { document: LibraryDocument }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { report, readLibrary } = useActions();
  const project = useAppState((state) => state.project);
  return (
    project !== null && (
      <input
        type="checkbox"
        aria-label={t("project-tick", { title })}
        title={t("project-tick", { title })}
        data-testid="tick"
        checked={!is_left_out}
        onChange={(event) => host.tickDocument(project, id, event.target.checked).then(readLibrary, report)}
      />
    )
  );
}

export function UnreadFiles({ revision }: { revision: LibraryView }): ReactNode {
  const { t } = useWords();
  const { refreshLibrary } = useActions();
  return (
    <section>
      <div className="library-subhead">
        <h2>{t("library-unread")}</h2>
        <button type="button" className="button" onClick={refreshLibrary}>
          {t("library-try-again")}
        </button>
      </div>
      <PagedList
        filter=""
        onlyUnread
        revision={revision}
        row={(document) => <UnreadRow key={document.id} document={document} />}
      />
    </section>
  );
}

function UnreadRow({ document: { path, problem } }: { document: LibraryDocument }): ReactNode {
  const { explain, describeProblem } = useWords();
  const hint = problem && explain(problem).hint;
  return (
    <li data-testid="library-unread" data-code={problem?.code}>
      <div className="library-row">
        <p>{problem ? describeProblem(problem) : fileName(path)}</p>
        {hint && <p className="library-hint">{hint}</p>}
        <p className="library-path truncate" title={path}>
          {path}
        </p>
      </div>
    </li>
  );
}
