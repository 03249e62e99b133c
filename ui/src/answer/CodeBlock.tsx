import "./CodeBlock.css";
import type { ReactNode } from "react";
import { CopyButton } from "../common/CopyButton";
import { useWords } from "../words/words";
import { onDemand } from "./onDemand";

const useHighlighter = onDemand(() => import("./highlight"));

export function CodeBlock({ language, text }: { language: string; text: string }): ReactNode {
  const { t } = useWords();
  const highlighter = useHighlighter();
  return (
    <div className="code-block">
      <div className="code-header">
        <span className="truncate">{language}</span>
        <CopyButton label={t("copy-code")} text={() => text} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <pre tabIndex={0}>{highlighter?.highlight(language, text) ?? text}</pre>
    </div>
  );
}
