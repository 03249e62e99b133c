import "./CodeBlock.css";
import type { ReactNode } from "react";
import { CopyButton } from "../common/CopyButton";
import { onDemand } from "../common/onDemand";
import { useWords } from "../words/words";

const useHighlighter = onDemand(() => import("./highlight"));

interface Props {
  language: string;
  title?: string;
  text: string;
}

export function CodeBlock({ language, title = language, text }: Props): ReactNode {
  const { t } = useWords();
  const highlighter = useHighlighter();
  return (
    <div className="code-block">
      <div className="code-header">
        <span className="truncate">{title}</span>
        <CopyButton label={t("copy-code")} text={() => text} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <pre tabIndex={0}>{highlighter?.highlight(language, text) ?? text}</pre>
    </div>
  );
}
