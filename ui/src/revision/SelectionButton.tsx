import { Pencil } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

interface Selected {
  base: number;
  first: number;
  last: number;
  left: number;
  top: number;
}

/** Appears under the text that is selected in an answer. */
export function SelectionButton(): ReactNode {
  const { t } = useWords();
  const { openRevision } = useActions();
  const [selected, setSelected] = useState<Selected | null>(null);

  useEffect(() => {
    const follow = (): void => setSelected(readSelection());
    document.addEventListener("selectionchange", follow);
    document.addEventListener("scroll", follow, { capture: true, passive: true });
    return () => {
      document.removeEventListener("selectionchange", follow);
      document.removeEventListener("scroll", follow, { capture: true });
    };
  }, []);

  if (!selected) return null;
  const { base, first, last, left, top } = selected;
  return (
    <button
      type="button"
      className="button floating revise-selection"
      style={{ left, top }}
      data-testid="revise-selection"
      // A press would otherwise end the selection before the click.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        openRevision(base, { type: "sentences", first, last });
        setSelected(null);
      }}
    >
      <Pencil />
      {t("revise")}
    </button>
  );
}

function readSelection(): Selected | null {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || selection.rangeCount === 0) return null;
  const range = selection.getRangeAt(0);
  const answer = range.startContainer.parentElement?.closest<HTMLElement>("[data-revisable]");
  const sentences = [...(answer?.querySelectorAll<HTMLElement>("[data-sentence]") ?? [])];
  const touched = sentences.filter((sentence) => hasWordsIn(range, sentence));
  const [first, last] = [touched[0], touched.at(-1)];
  if (!answer || !first || !last) return null;
  const { left, bottom } = last.getBoundingClientRect();
  const indexOf = ({ dataset }: HTMLElement): number => Number(dataset.sentence);
  return { base: Number(answer.dataset.revisable), first: indexOf(first), last: indexOf(last), left, top: bottom + 6 };
}

/** A selection that ends at the very start of a sentence touches it, and holds none of it. */
function hasWordsIn(range: Range, sentence: HTMLElement): boolean {
  if (!range.intersectsNode(sentence)) return false;
  const shared = new Range();
  shared.selectNodeContents(sentence);
  if (sentence.contains(range.startContainer)) shared.setStart(range.startContainer, range.startOffset);
  if (sentence.contains(range.endContainer)) shared.setEnd(range.endContainer, range.endOffset);
  return shared.toString().trim() !== "";
}
