import { Search, Trash2, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useActions, useAppState } from "../state/context";
import { currentThread, isBusy } from "../state/selectors";
import { useWords } from "../words/words";

const ACTIONS = [
  ["find_source", Search],
  ["correct", WandSparkles],
  ["remove", Trash2],
] as const;

/** What can be done about a marked sentence. */
export function SentenceActions({ turn, index, text }: { turn: number; index: number; text: string }): ReactNode {
  const { t } = useWords();
  const { revise, report } = useActions();
  const busy = useAppState(isBusy);
  // After a repair, the index may be another sentence's.
  const isStillThere = useAppState((state) =>
    currentThread(state).turns.some(
      ({ id, sentences }) => id === turn && sentences.some((check) => check.index === index && check.text === text),
    ),
  );
  if (!isStillThere) return null;

  async function act(type: (typeof ACTIONS)[number][0]): Promise<void> {
    const problem = await revise(turn, { type: "sentences", first: index, last: index }, { type });
    if (problem) report(problem);
  }

  return (
    <div className="chips">
      {ACTIONS.map(([type, Icon]) => (
        <button
          key={type}
          type="button"
          className="button"
          disabled={busy}
          data-testid={`sentence-${type.replace("_", "-")}`}
          onClick={() => act(type)}
        >
          <Icon />
          {t("sentence-action", { type })}
        </button>
      ))}
    </div>
  );
}
