import type { ReactNode } from "react";
import { useActions, useAppState } from "../state/context";
import { lacksOcr } from "../state/selectors";
import { useWords } from "../words/words";
import { bytesLeft, stateOf } from "./downloads";
import { SetupProgress } from "./SetupProgress";
import { useDownload, useSetup } from "./useSetup";

/** Installs text recognition from the place where a scan or a picture needs it. */
export function OcrOffer(): ReactNode {
  const { t, size } = useWords();
  const { setUpPart } = useActions();
  const isMissing = useAppState(lacksOcr);
  const onDisk = useDownload("ocr");
  const { task } = useSetup("ocr");
  if (task) return <SetupProgress part="ocr" takesFocus={false} />;
  if (!isMissing) return stateOf(onDisk) === "installed" && <p role="status">{t("ocr-ready")}</p>;
  return (
    <button type="button" className="button" data-testid="install-ocr" onClick={() => setUpPart("ocr")}>
      {t("ocr-install", { size: size(bytesLeft(onDisk)) })}
    </button>
  );
}
