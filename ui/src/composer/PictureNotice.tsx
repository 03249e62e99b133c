import { ScanText } from "lucide-react";
import type { ReactNode } from "react";
import { isPictureName } from "../common/names";
import { useDeferred } from "../deferred/useDeferred";
import { useAppState } from "../state/context";
import { currentUnsent, lacksOcr } from "../state/selectors";
import { useWords } from "../words/words";

/** A picture's text is read when its question is sent, so text recognition is offered before that. */
export function PictureNotice(): ReactNode {
  const { t } = useWords();
  const deferred = useDeferred();
  const isNeeded = useAppState((state) => lacksOcr(state) && currentUnsent(state).attachments.some(isPictureName));
  if (!isNeeded || !deferred) return null;
  return (
    <div className="composer-note" role="status" data-testid="picture-notice">
      <ScanText />
      <p>{t("ocr-offer")}</p>
      <deferred.OcrOffer />
    </div>
  );
}
