import { type ReactNode, useCallback } from "react";
import { DoiLink } from "../common/DoiLink";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { Reader } from "../evidence/Reader";
import { SidePane } from "../evidence/SidePane";
import { useActions, useHost } from "../state/context";
import type { DocumentRequest } from "../state/store";
import { useWords } from "../words/words";
import { Byline } from "./Byline";

export function DocumentPane({ request }: { request: DocumentRequest }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { closeDocument } = useActions();
  const reply = useReply(useCallback(() => host.openDocument(request.document, request.highlights), [host, request]));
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
