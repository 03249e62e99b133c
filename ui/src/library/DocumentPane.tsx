import { type ReactNode, useCallback, useState } from "react";
import { Confirm } from "../common/Confirm";
import { DoiLink } from "../common/DoiLink";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { Reader } from "../evidence/Reader";
import { SidePane } from "../evidence/SidePane";
import { useActions, useAppState, useHost } from "../state/context";
import { shownProject } from "../state/selectors";
import type { DocumentRequest } from "../state/store";
import { useWords } from "../words/words";
import { Byline } from "./Byline";
import { RecordDialog } from "./RecordDialog";

export function DocumentPane({ request }: { request: DocumentRequest }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { closeDocument, removeFromLibrary } = useActions();
  const [isEditing, setEditing] = useState(false);
  const [isRemoving, setRemoving] = useState(false);
  const roots = useAppState((state) => (shownProject(state) ?? state.library)?.roots);
  // A file in a folder that was added can only go with that folder.
  const isRecord = ({ path }: { path: string }): boolean => !roots?.some((root) => path.startsWith(root.path));
  const [edits, setEdits] = useState(0);
  const reply = useReply(
    useCallback(() => host.openDocument(request.document, request.highlights), [host, request, edits]),
  );

  function endEditing(): void {
    setEditing(false);
    setEdits(edits + 1);
  }

  const view = reply.isCurrent ? reply.value : null;
  const problem = reply.isCurrent ? reply.problem : null;

  return (
    <SidePane
      request={request}
      title={t("library")}
      detail={t("source-kind", { kind: "document" })}
      onClose={closeDocument}
    >
      {view ? (
        <>
          <div className="snapshot-head">
            <h2 title={view.document.title}>{view.document.title}</h2>
            <Byline document={view.document} />
            {view.document.doi && <DoiLink doi={view.document.doi} />}
            <div className="save-source">
              <button type="button" className="button" data-testid="record-edit" onClick={() => setEditing(true)}>
                {t("record-edit")}
              </button>
              {isRecord(view.document) && (
                <button type="button" className="button" onClick={() => setRemoving(true)}>
                  {t("remove")}
                </button>
              )}
            </div>
            {isEditing && <RecordDialog document={view.document} onClose={endEditing} />}
            {isRemoving && (
              <Confirm
                title={t("library-remove-question", { name: view.document.title })}
                description={t("library-remove-warning")}
                action={t("remove")}
                onConfirm={() => removeFromLibrary(view.document.path)}
                onClose={() => setRemoving(false)}
              />
            )}
          </div>
          <Reader
            of={{ type: "library", document: request.document }}
            highlights={request.highlights}
            parts={view.parts}
            original={view.original}
            kind="document"
            differing={[]}
          />
        </>
      ) : (
        <div className="evidence-waiting">
          {problem ? <ProblemCard problem={problem} offerFix={false} /> : <Spinner label={t("loading")} />}
        </div>
      )}
    </SidePane>
  );
}
