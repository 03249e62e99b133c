import "./form.css";
import type { ReactNode } from "react";
import { LibraryOptions } from "../library/LibraryOptions";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { Intro } from "./Intro";
import type { PanelProps } from "./pages";

export function LibraryPanel({ askToLeave }: PanelProps): ReactNode {
  const { t } = useWords();
  const { showLibrary } = useActions();
  return (
    <div className="service-form">
      <div className="service-fields">
        <Intro title={t("library")}>
          {t("library-intro")}{" "}
          <button type="button" className="link" onClick={() => askToLeave(showLibrary)}>
            {t("fix-library")}
          </button>
        </Intro>
        <LibraryOptions />
      </div>
    </div>
  );
}
