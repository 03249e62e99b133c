import { type FormEvent, type ReactNode, useId, useState } from "react";
import type { Project } from "../bindings/Project";
import { FormDialog } from "../common/FormDialog";
import { Field } from "../settings/Field";
import { OutcomeView } from "../settings/OutcomeView";
import { useAttempt } from "../settings/useAttempt";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";

export function ProjectDialogs(): ReactNode {
  const dialog = useAppState((state) => state.projectDialog);
  return (
    dialog &&
    (dialog.type === "edit" ? <ProjectForm project={dialog.project} /> : <Deletion project={dialog.project} />)
  );
}

function ProjectForm({ project: { id, ...saved } }: { project: Project }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { showProjectDialog, showProject, readLibrary } = useActions();
  const [name, setName] = useState(saved.name);
  const [instructions, setInstructions] = useState(saved.instructions);
  const { outcome, run, clear } = useAttempt();
  const formId = useId();

  function save(event: FormEvent): void {
    event.preventDefault();
    void run(t("saving"), async () => {
      const project = await host.saveProject({ id, name, instructions });
      await readLibrary();
      showProjectDialog(null);
      if (!id) showProject(project.id);
      return t("saved");
    });
  }

  return (
    <FormDialog
      title={id ? t("project-edit") : t("project-new")}
      name="project-dialog"
      onClose={() => showProjectDialog(null)}
      actions={
        <button
          type="submit"
          form={formId}
          className="button primary"
          disabled={!name.trim()}
          data-testid="project-save"
        >
          {t("save")}
        </button>
      }
    >
      <form id={formId} className="project-form" onSubmit={save} onChange={clear}>
        <Field label={t("project-name")} data-first-field data-testid="project-name" value={name} onChange={setName} />
        <label className="field">
          {t("project-instructions")}
          <textarea
            rows={4}
            placeholder={t("project-instructions-example")}
            value={instructions}
            onChange={(event) => setInstructions(event.target.value)}
          />
        </label>
      </form>
      {outcome?.state === "failed" && <OutcomeView outcome={outcome} testId="project-outcome" />}
    </FormDialog>
  );
}

function Deletion({ project: { id, name } }: { project: Project }): ReactNode {
  const { t } = useWords();
  const { showProjectDialog, deleteProject } = useActions();
  const [withSessions, setWithSessions] = useState(false);
  return (
    <FormDialog
      title={t("project-delete-question", { name })}
      name="project-dialog"
      onClose={() => showProjectDialog(null)}
      actions={
        <button
          type="button"
          className="button danger"
          data-testid="confirm"
          onClick={() => deleteProject(id, withSessions)}
        >
          {t("delete")}
        </button>
      }
    >
      <p>{t("project-delete-warning")}</p>
      <label className="tick-line">
        <input type="checkbox" checked={withSessions} onChange={(event) => setWithSessions(event.target.checked)} />
        {t("project-delete-sessions")}
      </label>
    </FormDialog>
  );
}
