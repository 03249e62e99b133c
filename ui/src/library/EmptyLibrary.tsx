import { BookMarked, FileText, HardDrive, Quote } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../words/words";
import { AddButtons } from "./AddButtons";

export function EmptyLibrary({ isProject }: { isProject: boolean }): ReactNode {
  const { t } = useWords();
  const lessons = [
    { Icon: FileText, text: t("library-formats") },
    { Icon: BookMarked, text: t("library-records") },
    { Icon: Quote, text: t("library-empty-citations") },
    { Icon: HardDrive, text: t("library-empty-privacy") },
  ];
  return (
    <div className="library-empty" data-testid="library-empty">
      <h2>{isProject ? t("project-empty-title") : t("library-empty-title")}</h2>
      <p className="welcome-lead">{isProject ? t("project-empty-lead") : t("library-empty-lead")}</p>
      <div className="library-empty-actions">
        <AddButtons look="primary" />
        <span className="muted">{t("library-empty-drop")}</span>
      </div>
      {lessons.map(({ Icon, text }) => (
        <p key={text} className="ability">
          <Icon />
          {text}
        </p>
      ))}
    </div>
  );
}
