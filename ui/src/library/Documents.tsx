import { type ReactNode, useState } from "react";
import type { LibraryDocument } from "../bindings/LibraryDocument";
import type { LibraryView } from "../bindings/LibraryView";
import { DoiLink } from "../common/DoiLink";
import { fileName } from "../common/names";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { Byline } from "./Byline";
import { DocumentButton } from "./DocumentButton";
import { PagedList } from "./PagedList";
import { SearchBox } from "./SearchBox";

export function Documents({ revision }: { revision: LibraryView }): ReactNode {
  const { t } = useWords();
  const [filter, setFilter] = useState("");
  return (
    <section>
      <div className="library-subhead">
        <h2>{t("library-documents")}</h2>
        <SearchBox label={t("library-filter")} testId="library-filter" onSettle={setFilter} />
      </div>
      <PagedList
        filter={filter}
        onlyUnread={false}
        revision={revision}
        row={(document) => <DocumentRow key={document.id} document={document} />}
      />
    </section>
  );
}

function DocumentRow({ document }: { document: LibraryDocument }): ReactNode {
  const { t } = useWords();
  const { id, title, path, doi, problem } = document;
  const where = (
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
      <DocumentButton document={id} highlights={[]} testId="library-document">
        <span className="library-title">{title}</span>
        <Byline document={document} />
        {where}
      </DocumentButton>
      {doi && <DoiLink doi={doi} isBrief />}
    </li>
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
  const { explain } = useWords();
  const reason = problem && explain(problem);
  return (
    <li data-testid="library-unread" data-code={problem?.code}>
      <div className="library-row">
        <p>{reason?.message ?? fileName(path)}</p>
        {reason?.hint && <p className="library-hint">{reason.hint}</p>}
        <p className="library-path truncate" title={path}>
          {path}
        </p>
      </div>
    </li>
  );
}
