import type { ReactNode } from "react";
import type { Work } from "../bindings/Work";
import { useWords } from "../words/words";

export function Retracted({ work }: { work: Work | undefined }): ReactNode {
  const { t } = useWords();
  return (
    work?.is_retracted && (
      <strong className="retracted" data-testid="retracted">
        {t("retracted")}
      </strong>
    )
  );
}
