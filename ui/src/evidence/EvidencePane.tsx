import "./EvidencePane.css";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { differingInSource, passageOf } from "../check/standing";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { type Claim, currentThread, type EvidenceRequest } from "../state/store";
import { useWords } from "../words/words";
import { ClaimCard } from "./ClaimCard";
import { Snapshot } from "./Snapshot";
import { useSnapshot } from "./useSnapshot";

export function EvidencePane({ request }: { request: EvidenceRequest }): ReactNode {
  const { t } = useWords();
  const { closeEvidence } = useActions();
  const check = useLatestCheck(request.claim);
  const [choice, setChoice] = useState<{ request: EvidenceRequest; source: number } | null>(null);
  const source = choice?.request === request ? choice.source : request.excerpt?.source;
  const excerpt = (check && passageOf(check, source)) ?? request.excerpt;
  const outcome = useSnapshot(request, excerpt);
  const view = outcome && "source" in outcome ? outcome : null;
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
          <strong>{excerpt ? t("source-number", { number: excerpt.source }) : t("evidence")}</strong>
          {view && t("source-kind", { kind: view.source.kind })}
        </p>
        <IconButton icon={X} label={t("close-evidence")} data-testid="close-evidence" onClick={closeEvidence} />
      </header>
      {check && <ClaimCard check={check} shown={excerpt?.source} onShow={(source) => setChoice({ request, source })} />}
      {view ? (
        <Snapshot view={view} differing={check ? differingInSource(check) : []} />
      ) : (
        <div className="evidence-waiting">
          {!excerpt && <p className="muted">{t("no-passage")}</p>}
          {excerpt && !outcome && <Spinner label={t("loading")} />}
          {outcome && "code" in outcome && <ProblemCard problem={outcome} />}
        </div>
      )}
    </aside>
  );
}

/** Follows later verdicts. If the answer has been mended, the index may be another sentence's, so the text must match. */
function useLatestCheck(claim: Claim | null): SentenceCheck | null {
  return useAppState((state) => {
    if (!claim) return null;
    const { index, text } = claim.check;
    const turn = currentThread(state).turns.find(({ id }) => id === claim.turn);
    return turn?.sentences.find((check) => check.index === index && check.text === text) ?? claim.check;
  });
}
