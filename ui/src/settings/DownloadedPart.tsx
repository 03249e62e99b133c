import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { stateOf } from "./downloads";
import { Option } from "./Option";
import { RemoveButton } from "./RemoveButton";
import { SetupProgress } from "./SetupProgress";
import { useDownload, useSetup } from "./useSetup";

interface Props {
  part: string;
  /** More to say above its state. */
  children?: ReactNode;
}

/** An optional model that is downloaded, resumed or removed as a whole. */
export function DownloadedPart({ part, children }: Props): ReactNode {
  const { t, size } = useWords();
  const { setUpPart, removePart } = useActions();
  const onDisk = useDownload(part);
  const { task, problem } = useSetup(part);
  const sizes = { done: size(onDisk.done), total: size(onDisk.total) };
  const state = stateOf(onDisk);

  return (
    <section className="part" data-testid={part}>
      <Option title={t(`part-${part}`)} help={t(`part-${part}-help`)} />
      {children}
      {task ? (
        <SetupProgress part={part} />
      ) : (
        <div className="part-state">
          {state === "installed" ? (
            <p className="service-message" role="status">
              <CircleCheck />
              {t("download-installed", sizes)}
            </p>
          ) : (
            <p className="muted">{state === "partial" ? t("download-partial", sizes) : t("download-size", sizes)}</p>
          )}
          {state !== "absent" && (
            <RemoveButton
              question={t(`part-${part}-remove-title`)}
              warning={t(`part-${part}-remove-warning`, sizes)}
              onRemove={() => removePart(part)}
            />
          )}
          {state !== "installed" && (
            <button type="button" className="button" onClick={() => setUpPart(part)}>
              {state === "partial" ? t("download-resume") : t("download")}
            </button>
          )}
        </div>
      )}
      {problem && <ProblemCard problem={problem} offerFix={false} />}
    </section>
  );
}
