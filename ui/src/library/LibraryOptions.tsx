import type { ReactNode } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { DownloadedPart } from "../settings/DownloadedPart";
import { stateOf } from "../settings/downloads";
import { Switch } from "../settings/Switch";
import { useAttempt } from "../settings/useAttempt";
import { useDownload } from "../settings/useSetup";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";

/** Search by meaning and the reading of scans. Both the library's view and the settings show it. */
export function LibraryOptions(): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings, readLibrary } = useActions();
  const library = useAppState((state) => state.library);
  const ocr = useAppState((state) => state.settings?.settings.library.ocr);
  const isOwnOcr = stateOf(useDownload("ocr")) === "installed";
  const { outcome, run } = useAttempt();
  if (!library || ocr === undefined) return null;

  const saveOcr = (on: boolean): Promise<void> =>
    run(t("saving"), async () => {
      const settings = await host.saveOcr(on);
      // First, so that the switch is never on beside a stale "not found".
      await readLibrary();
      adoptSettings(settings);
      return t("saved");
    });
  const ocrState = library.has_ocr ? "found" : "missing";

  return (
    <>
      <DownloadedPart part="embedder" />
      <Switch
        label={t("ocr")}
        help={t("ocr-help", { state: ocr ? ocrState : "off" })}
        on={ocr}
        testId="ocr-switch"
        onChange={saveOcr}
      />
      {(isOwnOcr || (ocr && !library.has_ocr)) && <DownloadedPart part="ocr" />}
      {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
    </>
  );
}
