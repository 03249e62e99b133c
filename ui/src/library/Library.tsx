import "./Library.css";
import { RefreshCw, SquarePen, Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LibraryView } from "../bindings/LibraryView";
import type { ProjectView } from "../bindings/ProjectView";
import { IconButton } from "../common/IconButton";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { ProjectSessions } from "../projects/ProjectSessions";
import { useActions, useAppState } from "../state/context";
import { shownProject } from "../state/selectors";
import { useWords } from "../words/words";
import { AddButtons } from "./AddButtons";
import { Documents, UnreadFiles } from "./Documents";
import { EmptyLibrary } from "./EmptyLibrary";
import { Hits } from "./Hits";
import { ImportedRecords } from "./ImportedRecords";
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
  const project = useAppState(shownProject);
  const own = project ?? library;
  const isEmpty = own?.roots.length === 0 && own.documents === 0;

  return (
    <main className="conversation" data-testid="library-view">
      <header className="pane-header conversation-header">
        <h1 className="conversation-title truncate">{project?.name ?? t("library")}</h1>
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
          {library && (project || !isEmpty) && (
            <Ways project={project?.id ?? null} canAskAll={Boolean(own?.documents)} />
          )}
          <ImportedRecords />
          {project && <ProjectSessions project={project.id} />}
          {library &&
            (isEmpty ? (
              <EmptyLibrary isProject={Boolean(project)} />
            ) : (
              <Contents key={project?.id} library={library} project={project} />
            ))}
        </div>
      </div>
    </main>
  );
}

function Ways({ project, canAskAll }: { project: string | null; canAskAll: boolean }): ReactNode {
  const { t } = useWords();
  const { askInProject, showGridForm } = useActions();
  return (
    <div className="save-source">
      {project !== null && (
        <button
          type="button"
          className="button primary"
          data-testid="project-ask"
          onClick={() => askInProject(project)}
        >
          <SquarePen />
          {t("project-ask")}
        </button>
      )}
      <button
        type="button"
        className="button"
        disabled={!canAskAll}
        data-testid="new-grid"
        onClick={() => showGridForm({ session: null, project, columns: [] })}
      >
        <Table2 />
        {t("grid-new")}
      </button>
    </div>
  );
}

function Contents({ library, project }: { library: LibraryView; project: ProjectView | undefined }): ReactNode {
  const { roots, documents, unread } = project ?? library;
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
        {roots.length > 0 && <Roots roots={roots} />}
        {documents > 0 && <Documents revision={revision} />}
        {unread > 0 && <UnreadFiles revision={revision} />}
        <section className="library-options" hidden={Boolean(project)}>
          <h2>{t("library-options")}</h2>
          <LibraryOptions />
        </section>
      </div>
    </>
  );
}
