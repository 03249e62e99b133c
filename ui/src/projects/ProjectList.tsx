import "./projects.css";
import { Folder, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useDeferred } from "../deferred/useDeferred";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

export function ProjectList(): ReactNode {
  const { t } = useWords();
  const { showProject, showProjectDialog } = useActions();
  const deferred = useDeferred();
  const projects = useAppState((state) => state.library?.projects);
  const shown = useAppState((state) => state.showsLibrary && state.project);
  return (
    <>
      <ul className="project-list" aria-label={t("projects")} hidden={!projects?.length}>
        {projects?.map((project) => (
          <li key={project.id}>
            <button
              type="button"
              className="sidebar-button"
              title={project.name}
              aria-current={project.id === shown ? "page" : undefined}
              data-testid="project"
              onClick={() => showProject(project.id)}
            >
              <Folder />
              <span className="truncate">{project.name}</span>
            </button>
            {deferred && <deferred.ProjectMenu project={project} />}
          </li>
        ))}
      </ul>
      <button
        type="button"
        className="sidebar-button"
        data-testid="new-project"
        onClick={() => showProjectDialog({ type: "edit", project: { id: "", name: "", instructions: "" } })}
      >
        <Plus />
        {t("project-new")}
      </button>
    </>
  );
}
