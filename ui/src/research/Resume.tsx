import "./research.css";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

export function Resume({ turn }: { turn: Turn }): ReactNode {
  const { t } = useWords();
  const { resume } = useActions();
  return (
    <p className="resume">
      <button type="button" className="button primary" data-testid="resume" onClick={() => resume(turn)}>
        <Play />
        {t("resume")}
      </button>
      {t("resume-help")}
    </p>
  );
}
