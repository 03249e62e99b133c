import type { ReactNode } from "react";
import type { Settings } from "../bindings/Settings";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { bytesLeft, memoryGigabytes } from "./downloads";
import { Intro } from "./Intro";
import { LocalModelRow } from "./LocalModelRow";
import { SetupProgress } from "./SetupProgress";
import { useDownload, useSetup } from "./useSetup";
import { useSpot } from "./useSpot";

export function LocalModelList({ settings }: { settings: Settings }): ReactNode {
  const { t, size } = useWords();
  const host = useHost();
  const { setUpModel, updateLlama, report } = useActions();
  const local = useAppState((state) => state.localModels);
  const { task, problem } = useSetup("model");
  const isAboutFile = useAppState((state) => state.modelChoice?.type === "file");
  const isAboutLlama = useAppState((state) => state.modelChoice === null);
  const checkerBytes = bytesLeft(useDownload("checker"));
  const spot = useSpot<HTMLElement>("local-models");
  const chosen = settings.models[settings.model];

  function pickFile(): void {
    host.pickModelFile().then((path) => path !== null && void setUpModel({ type: "file", path }), report);
  }

  return (
    <section className="service-fields" ref={spot} data-testid="local-models">
      <Intro title={t("local-models")}>{t("local-intro")}</Intro>
      {!local && !problem && <Spinner label={t("loading")} />}
      {local && (
        <div>
          <ul className="boxed-list">
            {local.models.map((model) => (
              <LocalModelRow
                key={model.id}
                model={model}
                local={local}
                isInUse={chosen?.protocol === "local" && chosen.name === model.id}
              />
            ))}
          </ul>
          <p className="field-help">
            {t("local-computer", { memory: memoryGigabytes(local.memory_bytes), free: size(local.free_bytes) })}{" "}
            {t("local-time-help")} {local.runtime_bytes > 0 && t("local-runtime", { size: size(local.runtime_bytes) })}{" "}
            {checkerBytes > 0 && t("local-checker", { size: size(checkerBytes) })}
          </p>
        </div>
      )}
      {task && isAboutLlama ? (
        <SetupProgress part="model" />
      ) : (
        local &&
        local.update_bytes > 0 && (
          <div className="part-state">
            <p>{t("local-update", { size: size(local.update_bytes) })}</p>
            <button
              type="button"
              className="button primary"
              disabled={task !== null}
              data-testid="local-update"
              onClick={updateLlama}
            >
              {t("update")}
            </button>
          </div>
        )
      )}
      {problem && <ProblemCard problem={problem} offerFix={false} />}
      {task && isAboutFile ? (
        <SetupProgress part="model" />
      ) : (
        <div className="part-state">
          <button type="button" className="button" disabled={task !== null} data-testid="local-file" onClick={pickFile}>
            {t("local-file")}
          </button>
          <p className="muted">{t("local-file-help")}</p>
        </div>
      )}
    </section>
  );
}

export function LocalModelsLink({ children }: { children: ReactNode }): ReactNode {
  const { showSettings } = useActions();
  return (
    <button type="button" className="link" onClick={() => showSettings("model", "local-models")}>
      {children}
    </button>
  );
}
