import { type ReactNode, useMemo } from "react";
import { citedExcerpts, citedNumbers } from "../answer/citations";
import type { Turn } from "../bindings/Turn";
import { SourceList } from "../evidence/SourceList";
import { savedBy } from "../exhibits/collect";
import { FileList } from "../files/FileList";
import { useSources } from "../state/useSource";
import { useWords } from "../words/words";
import { CopyAnswer } from "./CopyAnswer";
import { ExportMenu } from "./ExportMenu";
import { RetryButton } from "./RetryButton";
import { TurnUsage } from "./TurnUsage";

interface Props {
  session: string;
  turn: Turn;
  offerRetry: boolean;
}

export function TurnFooter({ session, turn, offerRetry }: Props): ReactNode {
  const { t } = useWords();

  const sources = useSources(useMemo(() => citedNumbers(turn.blocks), [turn.blocks]));
  const cited = useMemo(() => citedExcerpts(turn, sources), [turn, sources]);

  return (
    <footer className="turn-footer">
      {cited.length > 0 && (
        <div>
          <h3 className="eyebrow">{t("sources")}</h3>
          <SourceList excerpts={cited} turn={turn} />
        </div>
      )}
      <FileList paths={savedBy(turn)} />
      <div className="turn-actions">
        {turn.answer && <CopyAnswer session={session} turn={turn} />}
        {turn.answer && <ExportMenu session={session} turn={turn.id} isBrief />}
        {offerRetry && <RetryButton turn={turn} isBrief />}
        <TurnUsage turn={turn} />
      </div>
    </footer>
  );
}
