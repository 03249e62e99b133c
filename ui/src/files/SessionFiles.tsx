import "./files.css";
import { Folder } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Modal } from "../common/Modal";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { callsOf } from "../exhibits/collect";
import { useActions, useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
import type { AppState } from "../state/store";
import { TableList } from "../tables/TableList";
import { useWords } from "../words/words";
import { OpenFolderButton } from "./FileButtons";
import { FileRow } from "./FileList";

/** The button that lists the session's files and tables. It keeps both fresh while closed too, for the turns. */
export function SessionFiles({ session }: { session: string }): ReactNode {
  const { t } = useWords();
  const { listFiles, listTables } = useActions();
  const progress = useAppState(latestProgress);

  // Both change with the session and its progress.
  useEffect(() => {
    void listFiles();
    void listTables();
  }, [listFiles, listTables, session, progress]);

  return (
    <Modal
      name="session-files"
      title={t("files-title")}
      actions={<OpenFolderButton />}
      trigger={
        <button type="button" className="button quiet" data-testid="show-files" onClick={listFiles}>
          <Folder />
          {t("files")}
        </button>
      }
    >
      <div className="session-files-body">
        <Listing />
        <TableList />
      </div>
    </Modal>
  );
}

function Listing(): ReactNode {
  const { t, size } = useWords();
  const files = useAppState((state) => state.files);
  const hasTables = useAppState(({ tables }) => Array.isArray(tables) && tables.length > 0);
  if (files === null) return <Spinner label={t("loading")} />;
  if (!Array.isArray(files)) return <ProblemCard problem={files} />;
  if (files.length === 0 && !hasTables) {
    return (
      <>
        <p>{t("files-empty")}</p>
        <p className="muted">{t("files-empty-help")}</p>
      </>
    );
  }
  return (
    <ul className="file-list">
      {files.map(({ path, bytes }) => (
        <FileRow key={path} path={path} label={path} detail={size(bytes)} />
      ))}
    </ul>
  );
}

/** Changes when a question brings its attachments, when a call ends, and when a report is saved. */
function latestProgress(state: AppState): string | undefined {
  const turn = currentThread(state).turns.at(-1);
  return turn && `${turn.id} ${turn.research?.report} ${callsOf(turn).filter(({ status }) => status !== null).length}`;
}
