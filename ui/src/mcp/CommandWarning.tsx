import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../words/words";

export function CommandWarning(): ReactNode {
  const { t } = useWords();
  return (
    <p className="mcp-warning">
      <TriangleAlert />
      {t("mcp-warning")}
    </p>
  );
}
