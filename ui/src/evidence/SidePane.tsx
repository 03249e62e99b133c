import "./EvidencePane.css";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { useWords } from "../words/words";

interface Props {
  /** Each new one brings the focus here. */
  request: { opener: HTMLElement };
  title: string;
  detail?: string | null;
  onClose(): void;
  children: ReactNode;
}

/** The frame of the right-hand pane. */
export function SidePane({ request, title, detail, onClose, children }: Props): ReactNode {
  const { t } = useWords();
  const pane = useRef<HTMLElement>(null);

  useEffect(() => {
    // The middle pane has just narrowed, and WebKit does not keep the reader's place by itself.
    request.opener.scrollIntoView({ block: "nearest" });
    pane.current?.focus();
  }, [request]);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      // A dialog or menu that takes the Escape marks it as handled.
      if (event.key === "Escape" && !event.defaultPrevented && !isComposing(event)) onClose();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [onClose]);

  return (
    <aside className="evidence" ref={pane} tabIndex={-1} aria-label={t("evidence")} data-testid="evidence">
      <header className="pane-header">
        <p className="evidence-label truncate">
          <strong>{title}</strong>
          {detail}
        </p>
        <IconButton icon={X} label={t("close-evidence")} data-testid="close-evidence" onClick={onClose} />
      </header>
      {children}
    </aside>
  );
}
