import { type ReactNode, useState } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { differingInSource, passageOf } from "../check/standing";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { DraftWords } from "../draft/DraftWords";
import { useActions, useAppState } from "../state/context";
import { currentThread, isDraftTurn } from "../state/selectors";
import type { Claim, EvidenceRequest } from "../state/store";
import { useWords } from "../words/words";
import { ClaimCard } from "./ClaimCard";
import { SidePane } from "./SidePane";
import { Snapshot } from "./Snapshot";
import { useSnapshot } from "./useSnapshot";

export function EvidencePane({ request }: { request: EvidenceRequest }): ReactNode {
  const { t } = useWords();
  const { closeEvidence } = useActions();
  const check = useLatestCheck(request.claim);
  const isDraft = useAppState((state) => isDraftTurn(state, request.claim?.turn ?? null));
  const [choice, setChoice] = useState<{ request: EvidenceRequest; source: number } | null>(null);
  const source = choice?.request === request ? choice.source : request.excerpt?.source;
  const excerpt = (check && passageOf(check, source)) ?? request.excerpt;
  const outcome = useSnapshot(request, excerpt);
  const view = outcome && "source" in outcome ? outcome : null;

  return (
    <SidePane
      request={request}
      title={excerpt ? t("source-number", { number: excerpt.source }) : t("evidence")}
      detail={view && t("source-kind", { kind: view.source.kind })}
      onClose={closeEvidence}
    >
      {check && (
        <DraftWords isDraft={isDraft}>
          <ClaimCard check={check} shown={excerpt?.source} onShow={(source) => setChoice({ request, source })} />
        </DraftWords>
      )}
      {view && excerpt ? (
        <Snapshot
          session={request.session}
          excerpt={excerpt}
          view={view}
          differing={check ? differingInSource(check) : []}
        />
      ) : (
        <div className="evidence-waiting">
          {!excerpt && <p className="muted">{t("no-passage")}</p>}
          {excerpt && !outcome && <Spinner label={t("loading")} />}
          {outcome && "code" in outcome && <ProblemCard problem={outcome} />}
        </div>
      )}
    </SidePane>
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
