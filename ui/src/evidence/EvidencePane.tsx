import "./EvidencePane.css";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Problem } from "../bindings/Problem";
import type { SnapshotView } from "../bindings/SnapshotView";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { toProblem } from "../host/host";
import { useActions, useHost } from "../state/context";
import type { EvidenceRequest } from "../state/store";
import { useWords } from "../words/words";
import { Snapshot } from "./Snapshot";

export function EvidencePane({ request }: { request: EvidenceRequest }): ReactNode {
  const { t } = useWords();
  const { closeEvidence } = useActions();
  const outcome = useSnapshot(request);
  const pane = useRef<HTMLElement>(null);

  useEffect(() => {
    // The conversation has just narrowed, and WebKit does not keep the reader's place by itself.
    request.opener.scrollIntoView({ block: "nearest" });
    pane.current?.focus();
  }, [request]);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      // A dialog or menu that takes the Escape marks it as handled.
      if (event.key === "Escape" && !event.defaultPrevented && !isComposing(event)) closeEvidence();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [closeEvidence]);

  return (
    <aside className="evidence" ref={pane} tabIndex={-1} aria-label={t("evidence")} data-testid="evidence">
      <header className="pane-header">
        <p className="evidence-label truncate">
          <strong>{t("source-number", { number: request.excerpt.source })}</strong>
          {outcome && "source" in outcome && t("source-kind", { kind: outcome.source.kind })}
        </p>
        <IconButton icon={X} label={t("close-evidence")} data-testid="close-evidence" onClick={closeEvidence} />
      </header>
      {outcome && "source" in outcome ? (
        <Snapshot view={outcome} />
      ) : (
        <div className="evidence-waiting">
          {outcome ? <ProblemCard problem={outcome} /> : <Spinner label={t("loading")} />}
        </div>
      )}
    </aside>
  );
}

/** Null while it loads. One source's text is never shown under another's number. */
function useSnapshot(request: EvidenceRequest): SnapshotView | Problem | null {
  const host = useHost();
  const [loaded, setLoaded] = useState<{ request: EvidenceRequest; outcome: SnapshotView | Problem } | null>(null);

  useEffect(() => {
    let wanted = true;
    void host
      .openSnapshot(request.session, request.excerpt.snapshot, request.excerpt.spans)
      .catch(toProblem)
      .then((outcome) => wanted && setLoaded({ request, outcome }));
    return () => {
      wanted = false;
    };
  }, [host, request]);

  return loaded?.request === request ? loaded.outcome : null;
}
