import { HardDriveDownload } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { LocalModel } from "../bindings/LocalModel";
import type { LocalModels } from "../bindings/LocalModels";
import type { Progress } from "../bindings/Progress";
import { ProblemCard } from "../common/ProblemCard";
import { Ability } from "../conversation/Ability";
import { answerTime, bytesToGet, stateOf } from "../settings/downloads";
import { LocalModelsLink } from "../settings/LocalModelList";
import { GetButton, Shortage } from "../settings/LocalModelRow";
import { SetupProgress } from "../settings/SetupProgress";
import { useDownload, useSetup } from "../settings/useSetup";
import { useActions, useAppState } from "../state/context";
import { useWords, type Words } from "../words/words";

export function DownloadWay(): ReactNode {
  const words = useWords();
  const { t } = words;
  const { inspect } = useActions();
  const local = useAppState((state) => state.localModels);
  const checker = useDownload("checker");
  const { task, problem } = useSetup("model");
  const begun = useAppState(({ modelChoice }) => (modelChoice?.type === "listed" ? modelChoice.id : null));
  // Another model may have been begun in the settings, and the progress shown here is then that one's.
  const model = local?.models.find(({ id, is_recommended }) => (begun ? id === begun : is_recommended));

  useEffect(() => void inspect("model"), [inspect]);

  return (
    <Ability
      icon={HardDriveDownload}
      title={t("first-download")}
      text={
        <>
          {local && model ? describeOffer(model, local, checker, words) : t("local-intro")}{" "}
          <LocalModelsLink>{t("first-all-models")}</LocalModelsLink>
        </>
      }
      more={
        <>
          {task ? <SetupProgress part="model" /> : local && model && <Shortage model={model} local={local} />}
          {problem && <ProblemCard problem={problem} offerFix={false} />}
        </>
      }
      testId="first-local"
    >
      {model && !task && <GetButton model={model} testId="first-download" />}
    </Ability>
  );
}

function describeOffer(model: LocalModel, local: LocalModels, checker: Progress, { t, size }: Words): string {
  const bytes = bytesToGet(model, local, checker);
  const state = stateOf(model.progress) === "absent" ? "absent" : bytes > 0 ? "partial" : "installed";
  const offer = t("first-download-text", { state, name: model.label, size: size(bytes), free: size(local.free_bytes) });
  return `${offer} ${t("first-download-time", { time: answerTime(model, t) })}`;
}
