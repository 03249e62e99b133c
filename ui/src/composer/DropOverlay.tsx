import "./DropOverlay.css";
import { FileDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useActions, useAppState, useHost } from "../state/context";
import { currentUnsent, shownProject } from "../state/selectors";
import { useWords } from "../words/words";

export function DropOverlay(): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { addToLibrary, attach } = useActions();
  const showsLibrary = useAppState((state) => state.showsLibrary);
  const isDraft = useAppState((state) => currentUnsent(state).job === "check_draft");
  const project = useAppState(shownProject);
  const take = showsLibrary ? addToLibrary : attach;
  const [dragging, setDragging] = useState(false);

  useEffect(
    () =>
      host.onFileDrag((drag) => {
        setDragging(drag.type === "enter");
        if (drag.type === "drop") take(drag.paths);
      }),
    [host, take],
  );

  if (!dragging) return null;
  return (
    <div className="drop-overlay">
      <FileDown />
      <p className="drop-title">
        {showsLibrary ? (project ? t("project-drop", { name: project.name }) : t("library-drop")) : t("drop-title")}
      </p>
      <p className="muted">{showsLibrary ? t("library-formats") : isDraft ? t("drop-draft") : t("drop-formats")}</p>
    </div>
  );
}
