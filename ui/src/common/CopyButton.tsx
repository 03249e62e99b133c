import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { writeClipboard } from "./clipboard";
import { IconButton } from "./IconButton";

const CONFIRMATION_MS = 1600;

interface Props {
  label: string;
  text(): string | Promise<string>;
  html?(): Promise<string>;
}

export function CopyButton({ label, text, html }: Props): ReactNode {
  const { t } = useWords();
  const { report } = useActions();
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    try {
      await writeClipboard(text(), html?.());
      setCopied(true);
    } catch (thrown) {
      report(thrown);
    }
  }

  return <IconButton icon={copied ? Check : Copy} label={copied ? t("copied") : label} onClick={copy} />;
}
