import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import type { Limit } from "../bindings/Limit";
import { useWords } from "../words/words";

export function CutShort({ limit }: { limit: Limit | null }): ReactNode {
  const { t } = useWords();
  if (!limit) return null;
  return (
    <p className="check-line" data-testid="cut-short">
      <Scissors />
      {t(`limit-${limit}`)}
    </p>
  );
}
