import "./report.css";
import { BookOpenText } from "lucide-react";
import type { ReactNode } from "react";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

export const openerId = (turn: number): string => `open-report-${turn}`;

export function OpenReport({ turn }: { turn: number }): ReactNode {
  const { t } = useWords();
  const { showReport } = useActions();
  return (
    <button
      type="button"
      id={openerId(turn)}
      className="button open-report"
      data-testid="open-report"
      onClick={() => showReport(turn)}
    >
      <BookOpenText />
      {t("report-read")}
    </button>
  );
}
