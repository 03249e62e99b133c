import { type ReactNode, useMemo } from "react";
import { useWords, type Words, WordsContext } from "../words/words";

/** The check's words speak of a model that wrote and cited. Within a draft, the user wrote and Footnote looked. */
export function DraftWords({ isDraft, children }: { isDraft: boolean; children: ReactNode }): ReactNode {
  const words = useWords();
  const fitting = useMemo(() => (isDraft ? { ...words, t: reword(words) } : words), [isDraft, words]);
  return <WordsContext value={fitting}>{children}</WordsContext>;
}

function reword({ t }: Words): Words["t"] {
  return (id, variables) => {
    switch (id) {
      case "verdict-uncited":
        return t("draft-uncited");
      case "flag-unopened_link":
        return t("draft-unopened-link", variables);
      case "flag-in-general":
        return variables?.flag === "unopened_link" ? t("draft-unopened") : t(id, variables);
      case "citation-added":
      case "citation-corrected":
        return t("draft-compared", variables);
      default:
        return t(id, variables);
    }
  };
}
