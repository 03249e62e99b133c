import type { ReactNode } from "react";
import type { LocalModel } from "../bindings/LocalModel";
import type { LocalModels } from "../bindings/LocalModels";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { answerTime, bytesToGet, memoryGigabytes, stateOf } from "./downloads";
import { RemoveButton } from "./RemoveButton";
import { SetupProgress } from "./SetupProgress";
import { useDownload, useSetup } from "./useSetup";

interface Props {
  model: LocalModel;
  local: LocalModels;
  isInUse: boolean;
}

export function LocalModelRow({ model, local, isInUse }: Props): ReactNode {
  const { t, size } = useWords();
  const { removeLocalModel } = useActions();
  const { id, label, progress } = model;
  const task = useSetup("model").task;
  const isBusy = useAppState(
    ({ modelChoice }) => task !== null && modelChoice?.type === "listed" && modelChoice.id === id,
  );
  const state = stateOf(progress);
  const sizes = { done: size(progress.done), total: size(progress.total) };
  const onDisk = {
    absent: sizes.total,
    partial: t("download-partial", sizes),
    installed: t("download-installed", sizes),
  };

  return (
    <li className="local-model" data-testid="local-model" data-id={id} data-state={isBusy ? task : state}>
      <div className="part-state">
        <div>
          <h4>
            {label} {model.is_recommended && <span className="badge">{t("local-recommended")}</span>}
          </h4>
          <p className="field-help">
            {isBusy ? sizes.total : onDisk[state]} ·{" "}
            {t("local-memory", { memory: memoryGigabytes(model.memory_bytes) })} ·{" "}
            {t("local-time", { time: answerTime(model, t) })}
          </p>
          {!isBusy && <Shortage model={model} local={local} />}
        </div>
        {!isBusy && state !== "absent" && (
          <RemoveButton
            question={t("local-remove-title", { name: label })}
            warning={t("local-remove-warning", sizes)}
            disabled={task !== null}
            data-testid="local-remove"
            onRemove={() => removeLocalModel(id)}
          />
        )}
        {!isBusy &&
          (isInUse && state === "installed" ? (
            <span className="local-in-use">{t("local-in-use")}</span>
          ) : (
            <GetButton model={model} testId="local-get" />
          ))}
      </div>
      {isBusy && <SetupProgress part="model" />}
    </li>
  );
}

/** Downloads, resumes or chooses a model, whichever is next. */
export function GetButton({ model: { id, progress }, testId }: { model: LocalModel; testId: string }): ReactNode {
  const { t } = useWords();
  const { setUpModel } = useActions();
  const isBusy = useSetup("model").task !== null;
  const labels = { absent: t("download"), partial: t("download-resume"), installed: t("use") };
  return (
    <button
      type="button"
      className="button"
      disabled={isBusy}
      data-testid={testId}
      onClick={() => setUpModel({ type: "listed", id })}
    >
      {labels[stateOf(progress)]}
    </button>
  );
}

/** Only warns: room can be made meanwhile, and the engine checks the disk again. */
export function Shortage({ model, local }: { model: LocalModel; local: LocalModels }): ReactNode {
  const { t } = useWords();
  const checker = useDownload("checker");
  if (bytesToGet(model, local, checker) > local.free_bytes) return <p className="shortage">{t("local-no-space")}</p>;
  const lacksMemory =
    !model.is_recommended && memoryGigabytes(model.memory_bytes) > memoryGigabytes(local.memory_bytes);
  return lacksMemory && <p className="shortage">{t("local-no-memory")}</p>;
}
