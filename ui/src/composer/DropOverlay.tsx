import "./DropOverlay.css";
import { FileDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";

export function DropOverlay(): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { attach } = useActions();
  const [dragging, setDragging] = useState(false);

  useEffect(
    () =>
      host.onFileDrag((drag) => {
        setDragging(drag.type === "enter");
        if (drag.type === "drop") attach(drag.paths);
      }),
    [host, attach],
  );

  if (!dragging) return null;
  return (
    <div className="drop-overlay">
      <FileDown />
      <p className="drop-title">{t("drop-title")}</p>
      <p className="muted">{t("drop-formats")}</p>
    </div>
  );
}
