import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Part } from "../bindings/Part";
import type { Progress } from "../bindings/Progress";
import { ProblemCard } from "../common/ProblemCard";
import { useAppState } from "../state/context";
import { useWords } from "../words/words";
import { stateOf } from "./downloads";
import { Option } from "./Option";
import { RemoveButton } from "./RemoveButton";
import { SetupProgress } from "./SetupProgress";

interface Props {
  part: Part;
  title: string;
  help: string;
  onDisk: Progress;
  removeQuestion: string;
  removeWarning: string;
  onSetUp(): void;
  onRemove(): void;
  /** More to say above its state. */
  children?: ReactNode;
}

/** An optional model that is downloaded, resumed or removed as a whole. */
export function DownloadedPart(props: Props): ReactNode {
  const { part, title, help, onDisk, removeQuestion, removeWarning, onSetUp, onRemove, children } = props;
  const { t, size } = useWords();
  const { task, problem } = useAppState((state) => state.setups[part]);
  const sizes = { done: size(onDisk.done), total: size(onDisk.total) };
  const state = stateOf(onDisk);

  return (
    <section className="part" data-testid={part}>
      <Option title={title} help={help} />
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
          {state !== "absent" && <RemoveButton question={removeQuestion} warning={removeWarning} onRemove={onRemove} />}
          {state !== "installed" && (
            <button type="button" className="button" onClick={onSetUp}>
              {state === "partial" ? t("download-resume") : t("download")}
            </button>
          )}
        </div>
      )}
      {problem && <ProblemCard problem={problem} offerFix={false} />}
    </section>
  );
}
