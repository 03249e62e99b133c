import { Pencil } from "lucide-react";
import { type ReactNode, use } from "react";
import { IconButton } from "../common/IconButton";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { RevisableContext } from "./context";

/** `index` is that of the section's heading. */
export function SectionButton({ index }: { index: number }): ReactNode {
  const { t } = useWords();
  const { openRevision } = useActions();
  const base = use(RevisableContext);
  if (base === null) return null;
  return (
    <IconButton
      icon={Pencil}
      className="revise-section"
      label={t("revise-section")}
      data-testid="revise-section"
      onClick={() => openRevision(base, { type: "heading", index })}
    />
  );
}
