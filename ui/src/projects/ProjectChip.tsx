import { Folder } from "lucide-react";
import type { ReactNode } from "react";
import { useActions, useAppState } from "../state/context";
import { shownProject } from "../state/selectors";
import { useWords } from "../words/words";

/** Says which project a question is asked in, and leads to it. */
export function ProjectChip(): ReactNode {
  const { t } = useWords();
  const { showProject } = useActions();
  const project = useAppState(shownProject);
  return (
    project && (
      <button
        type="button"
        className="chip project-chip"
        title={t("project-asked-in")}
        data-testid="project-chip"
        onClick={() => showProject(project.id)}
      >
        <Folder />
        <span className="truncate">{project.name}</span>
      </button>
    )
  );
}
