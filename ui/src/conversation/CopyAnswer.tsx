import { type ReactNode, useMemo } from "react";
import { citedExcerpts, citedNumbers, withReferences } from "../answer/citations";
import type { Turn } from "../bindings/Turn";
import { CopyButton } from "../common/CopyButton";
import { useAppState, useHost } from "../state/context";
import { useSources } from "../state/useSource";
import { useWords } from "../words/words";

/** A word processor takes the formatted text, and a plain editor the Markdown. Both keep the marks. */
export function CopyAnswer({ session, turn }: { session: string; turn: Turn }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const style = useAppState((state) => state.citationStyle ?? undefined);
  const sources = useSources(useMemo(() => citedNumbers(turn.blocks), [turn.blocks]));

  async function markdown(): Promise<string> {
    const cited = citedExcerpts(turn, sources);
    const references = sources.filter(({ id }) => cited.some(({ source }) => source === id));
    return withReferences(await host.answerWithMarks(session, turn.id), references, t("export-references"));
  }

  return (
    <CopyButton
      label={t("copy-answer")}
      text={markdown}
      html={() => host.answerAsHtml(session, { turn: turn.id, style })}
    />
  );
}
