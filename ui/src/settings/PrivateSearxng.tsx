import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Region } from "../bindings/Region";
import type { SearxngView } from "../bindings/SearxngView";
import type { ServiceSettings } from "../bindings/ServiceSettings";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { useWords, type Words } from "../words/words";
import { Field } from "./Field";
import { Intro } from "./Intro";
import { RemoveButton } from "./RemoveButton";
import { Select } from "./SelectField";
import { SetupProgress } from "./SetupProgress";
import { useSetup } from "./useSetup";

const REGIONS: Region[] = ["world", "china"];
/** A registry's mirror has the usual image under this path. */
const IN_MIRROR = "/searxng/searxng:latest";

export function PrivateSearxng({ service }: { service: ServiceSettings | undefined }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { lookForEngine, setUpPart, removePart } = useActions();
  const view = useAppState((state) => state.searxng);
  const { task, problem } = useSetup("searxng");
  const [chosenRegion, setRegion] = useState<Region | null>(null);
  const region = chosenRegion ?? view?.region ?? "world";
  const isManaged = service?.managed ?? false;
  const hasContainer = view !== null && view.state !== "absent";
  const isRunning = isManaged && view?.state === "running";
  const canSetUp = Boolean(view?.engine) && !(isManaged && hasContainer);
  const canUpdate = isManaged && hasContainer && view.is_old;
  const [typedMirror, setMirror] = useState<string | null>(null);
  const savedMirror = service?.image?.endsWith(IN_MIRROR) ? service.image.slice(0, -IN_MIRROR.length) : "";
  const image = typedMirror === null ? undefined : imageIn(typedMirror);

  return (
    <section className="service-fields" data-testid="searxng" data-state={task ?? view?.state}>
      <Intro title={t("searxng")}>{t("searxng-intro")}</Intro>
      {task ? (
        <SetupProgress part="searxng" />
      ) : (
        <div className="part-state">
          {!view && !problem && <Spinner />}
          <p className={isRunning ? "service-message" : "muted"} role="status">
            {isRunning && <CircleCheck />}
            {view ? describeState(view, service, words) : !problem && t("searxng-looking")}
          </p>
          {(view ? !view.engine : problem) && (
            <button
              type="button"
              className="button"
              data-testid="searxng-look"
              onClick={() => lookForEngine("searxng")}
            >
              {t("look-again")}
            </button>
          )}
          {(isManaged || hasContainer) && (
            <RemoveButton
              question={t("searxng-remove-title")}
              warning={t("searxng-remove-warning")}
              data-testid="searxng-remove"
              onRemove={() => removePart("searxng")}
            />
          )}
          {canUpdate && (
            <button
              type="button"
              className="button primary"
              data-testid="searxng-update"
              onClick={() => setUpPart("searxng", { update: true, image })}
            >
              {t("update")}
            </button>
          )}
          {canSetUp && (
            <>
              <Select
                aria-label={t("searxng-region")}
                title={t("searxng-region")}
                options={REGIONS.map((region) => [region, t("searxng-region-option", { region })])}
                data-testid="searxng-region"
                value={region}
                onChange={(region) => setRegion(region as Region)}
              />
              <button
                type="button"
                className="button primary"
                data-testid="searxng-setup"
                onClick={() => setUpPart("searxng", { region, image })}
              >
                {t("set-up")}
              </button>
            </>
          )}
        </div>
      )}
      {!task && canUpdate && <p className="field-help">{t("searxng-old")}</p>}
      {!task && (canSetUp || canUpdate) && (
        <Field
          label={t("searxng-mirror")}
          help={t("searxng-mirror-help")}
          data-testid="searxng-mirror"
          value={typedMirror ?? savedMirror}
          onChange={setMirror}
        />
      )}
      {problem && <ProblemCard problem={problem} offerFix={false} />}
    </section>
  );
}

function describeState({ engine, state }: SearxngView, service: ServiceSettings | undefined, { t }: Words): string {
  if (engine === null) return service?.managed ? t("searxng-engine-silent") : t("searxng-no-engine");
  if (!service?.managed) return service?.url ? t("searxng-replaces", { engine }) : t("searxng-absent", { engine });
  return t("searxng-state", { state, engine, url: service.url ?? "" });
}

/** Empty means the usual image. */
function imageIn(mirror: string): string {
  const host = mirror.trim().replace(/^https?:\/\/|\/+$/g, "");
  return host && host + IN_MIRROR;
}
