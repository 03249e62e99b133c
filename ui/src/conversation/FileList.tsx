import "./FileList.css";
import { File, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { fileName } from "../common/names";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

/** What calls have saved in the session's workspace. */
export function FileList({ paths }: { paths: string[] }): ReactNode {
  const { t } = useWords();
  const { saveFile, openWorkspace } = useActions();
  if (paths.length === 0) return null;
  return (
    <div>
      <div className="file-line">
        <h3 className="eyebrow">{t("files")}</h3>
        <button type="button" className="button quiet" data-testid="open-workspace" onClick={openWorkspace}>
          <FolderOpen />
          {t("files-open-folder")}
        </button>
      </div>
      <ul className="file-list">
        {paths.map((path) => (
          <li key={path} className="file-line" data-testid="file" data-path={path}>
            <File />
            <span className="truncate" title={path}>
              {fileName(path)}
            </span>
            <button
              type="button"
              className="button quiet"
              aria-label={t("file-save-named", { name: fileName(path) })}
              data-testid="save-file"
              onClick={() => saveFile(path)}
            >
              {t("file-save")}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
