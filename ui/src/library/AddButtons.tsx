import { FilePlus, FolderPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

export function AddButtons({ look }: { look: "quiet" | "primary" }): ReactNode {
  const { t } = useWords();
  const { pickLibraryFolder, pickLibraryFiles } = useActions();
  return (
    <>
      <button type="button" className={`button ${look}`} data-testid="library-add-folder" onClick={pickLibraryFolder}>
        <FolderPlus />
        {t("library-add-folder")}
      </button>
      <button
        type="button"
        className={look === "quiet" ? "button quiet" : "button"}
        data-testid="library-add-files"
        onClick={pickLibraryFiles}
      >
        <FilePlus />
        {t("library-add-files")}
      </button>
    </>
  );
}
