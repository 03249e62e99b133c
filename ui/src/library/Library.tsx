import "./Library.css";
import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LibraryView } from "../bindings/LibraryView";
import { IconButton } from "../common/IconButton";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { AddButtons } from "./AddButtons";
import { Documents, UnreadFiles } from "./Documents";
import { EmptyLibrary } from "./EmptyLibrary";
import { Hits } from "./Hits";
import { IndexingProgress } from "./IndexingProgress";
import { LibraryOptions } from "./LibraryOptions";
import { Roots } from "./Roots";
import { SearchBox } from "./SearchBox";
import { useRevision } from "./useRevision";

export function Library(): ReactNode {
  const { t } = useWords();
  const { refreshLibrary } = useActions();
  const library = useAppState((state) => state.library);
  const problem = useAppState((state) => state.libraryProblem ?? state.library?.problem);
  const isEmpty = library?.roots.length === 0;

  return (
    <main className="conversation" data-testid="library-view">
      <header className="pane-header conversation-header">
        <h1 className="conversation-title truncate">{t("library")}</h1>
        {!isEmpty && (
          <>
            <AddButtons look="quiet" />
            <IconButton
              icon={RefreshCw}
              label={t("library-refresh")}
              data-testid="library-refresh"
              onClick={refreshLibrary}
            />
          </>
        )}
      </header>
      {problem && (
        <div className="column conversation-problem">
          <ProblemCard problem={problem} offerFix={false} />
        </div>
      )}
      <div className="scroller">
        <div className="column library">
          {!library && !problem && <Spinner label={t("loading")} />}
          {library && (isEmpty ? <EmptyLibrary /> : <Contents library={library} />)}
        </div>
      </div>
    </main>
  );
}

function Contents({ library }: { library: LibraryView }): ReactNode {
  const { t } = useWords();
  const [query, setQuery] = useState("");
  const revision = useRevision(library);
  return (
    <>
      <SearchBox label={t("library-search")} testId="library-search" isMain onSettle={setQuery} />
      {library.indexing && <IndexingProgress indexing={library.indexing} />}
      {query && <Hits query={query} revision={revision} />}
      {/* Only hidden, so that the filter and the pages survive a search. */}
      <div className="library-sections" hidden={query !== ""}>
        <Roots roots={library.roots} />
        {library.documents > 0 && <Documents revision={revision} />}
        {library.unread > 0 && <UnreadFiles revision={revision} />}
        <section className="library-options">
          <h2>{t("library-options")}</h2>
          <LibraryOptions />
        </section>
      </div>
    </>
  );
}
