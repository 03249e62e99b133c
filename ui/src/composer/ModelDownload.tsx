import type { ReactNode } from "react";
import { Spinner } from "../common/Spinner";
import { describeSetup } from "../settings/SetupProgress";
import { useSetup } from "../settings/useSetup";
import { useActions, useAppState } from "../state/context";
import { showsFirstRun } from "../state/selectors";
import { useWords } from "../words/words";

/** Keeps a model's download in sight, since it changes who answers when it ends. */
export function ModelDownload(): ReactNode {
  const words = useWords();
  const { showSettings } = useActions();
  const setup = useSetup("model");
  const isShownAbove = useAppState(showsFirstRun);
  if (setup.task !== "installing" || isShownAbove) return null;
  return (
    <button
      type="button"
      className="button quiet composer-download"
      title={words.t("local-models")}
      data-testid="model-download"
      onClick={() => showSettings("model", "local-models")}
    >
      <Spinner />
      <span className="truncate">{describeSetup(setup, words)}</span>
    </button>
  );
}
