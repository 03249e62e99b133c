import { type ReactNode, useState } from "react";
import { targetOf } from "../answer/citations";
import type { Excerpt } from "../bindings/Excerpt";
import type { Source } from "../bindings/Source";
import { type ShownCheck, shownChecks } from "../check/shownChecks";
import { differingInSource, evidenceOf, isMarked, passageOf } from "../check/standing";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { DraftWords } from "../draft/DraftWords";
import { CellCard, CellLinks } from "../grid/CellCard";
import { SentenceActions } from "../revision/SentenceActions";
import { useActions, useAppState } from "../state/context";
import { currentThread, isDraftTurn } from "../state/selectors";
import type { Claim, EvidenceRequest } from "../state/store";
import { useSources } from "../state/useSource";
import { useWords } from "../words/words";
import { ClaimCard } from "./ClaimCard";
import { SidePane } from "./SidePane";
import { Snapshot } from "./Snapshot";
import { useSnapshot } from "./useSnapshot";

export function EvidencePane({ request }: { request: EvidenceRequest }): ReactNode {
  const { t } = useWords();
  const { closeEvidence } = useActions();
  const check = useLatestCheck(request.claim);
  const turn = request.claim?.turn ?? null;
  const isDraft = useAppState((state) => isDraftTurn(state, turn));
  const [choice, setChoice] = useState<{ request: EvidenceRequest; source: number } | null>(null);
  const source = choice?.request === request ? choice.source : request.excerpt?.source;
  const openable = useSources(check?.sources ?? []).filter((cited) => targetOf(cited, check ?? undefined));
  const excerpt = (check && excerptOf(check, source, openable)) ?? request.excerpt;
  const cells = (check && evidenceOf(check, excerpt?.source)?.cells) ?? [];
  const outcome = useSnapshot(request, excerpt);
  const view = outcome && "source" in outcome ? outcome : null;

  return (
    <SidePane
      request={request}
      title={excerpt ? t("source-number", { number: excerpt.source }) : t("evidence")}
      detail={view && t("source-kind", { kind: view.source.kind })}
      onClose={closeEvidence}
    >
      {request.cell && <CellCard key={`${request.cell.source} ${request.cell.column}`} {...request.cell} />}
      {check && (
        <DraftWords isDraft={isDraft}>
          <ClaimCard
            check={check}
            cited={openable.map(({ id }) => id)}
            shown={excerpt?.source}
            onShow={(source) => setChoice({ request, source })}
          >
            <CellLinks cells={cells} opener={request.opener} />
            {turn !== null && isMarked(check) && <SentenceActions turn={turn} index={check.index} text={check.text} />}
          </ClaimCard>
        </DraftWords>
      )}
      {view && excerpt ? (
        <Snapshot
          session={request.session}
          excerpt={excerpt}
          view={view}
          cells={cells}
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

/** The sentence's passage in the wanted source, or its closest if none is wanted. Failing that, a cited source as a whole. */
function excerptOf(check: ShownCheck, wanted: number | undefined, cited: Source[]): Excerpt | null {
  const source = cited.find(({ id }) => wanted === undefined || id === wanted);
  return passageOf(check, wanted) ?? (source ? { source: source.id, snapshot: source.snapshot, spans: [] } : null);
}

/** Follows later verdicts. If the answer has been mended, the index may be another sentence's, so the text must match. */
function useLatestCheck(claim: Claim | null): ShownCheck | null {
  return useAppState((state) => {
    if (!claim) return null;
    const { index, text } = claim.check;
    const turn = currentThread(state).turns.find(({ id }) => id === claim.turn);
    const checks = turn ? shownChecks(turn) : [];
    return checks.find((check) => check.index === index && check.text === text) ?? claim.check;
  });
}
