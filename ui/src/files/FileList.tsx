import "./files.css";
import { File } from "lucide-react";
import type { ReactNode } from "react";
import { fileName } from "../common/names";
import { useWords } from "../words/words";
import { OpenFileButton, OpenFolderButton, SaveFileButton } from "./FileButtons";

/** What calls have saved in the session's workspace. */
export function FileList({ paths }: { paths: string[] }): ReactNode {
  const { t } = useWords();
  if (paths.length === 0) return null;
  return (
    <div>
      <div className="file-line">
        <h3 className="eyebrow">{t("files")}</h3>
        <OpenFolderButton />
      </div>
      <ul className="file-list">
        {paths.map((path) => (
          <FileRow key={path} path={path} label={fileName(path)} />
        ))}
      </ul>
    </div>
  );
}

export function FileRow({ path, label, detail }: { path: string; label: string; detail?: string }): ReactNode {
  return (
    <li className="file-line" data-testid="file" data-path={path}>
      <File />
      <span className="truncate" title={path}>
        {label}
      </span>
      {detail && <small>{detail}</small>}
      <OpenFileButton path={path} />
      <SaveFileButton path={path} />
    </li>
  );
}
