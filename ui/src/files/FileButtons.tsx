import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { fileName } from "../common/names";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

/** Absent for a file that the system might run, or that is gone. */
export function OpenFileButton({ path }: { path: string }): ReactNode {
  const { t } = useWords();
  const { openFile } = useActions();
  const canOpen = useAppState(
    ({ files }) => Array.isArray(files) && files.some((file) => file.path === path && file.can_open),
  );
  if (!canOpen) return null;
  return (
    <button
      type="button"
      className="button quiet"
      aria-label={t("file-open-named", { name: fileName(path) })}
      data-testid="open-file"
      onClick={() => openFile(path)}
    >
      {t("file-open")}
    </button>
  );
}

export function SaveFileButton({ path, testId = "save-file" }: { path: string; testId?: string }): ReactNode {
  const { t } = useWords();
  const { saveFile } = useActions();
  return (
    <button
      type="button"
      className="button quiet"
      aria-label={t("file-save-named", { name: fileName(path) })}
      data-testid={testId}
      onClick={() => saveFile(path)}
    >
      {t("file-save")}
    </button>
  );
}

export function OpenFolderButton(): ReactNode {
  const { t } = useWords();
  const { openWorkspace } = useActions();
  return (
    <button type="button" className="button quiet" data-testid="open-workspace" onClick={openWorkspace}>
      <FolderOpen />
      {t("files-open-folder")}
    </button>
  );
}
