import { Check, CircleAlert, CircleDashed, CircleSlash } from "lucide-react";
import type { ReactNode } from "react";
import type { Branch } from "../bindings/Branch";
import type { CallStep } from "../bindings/CallStep";
import { Spinner } from "../common/Spinner";
import { awaitsApproval } from "../timeline/notes";
import { useWords, type Words } from "../words/words";

const ICONS = { waiting: CircleDashed, done: Check, dropped: CircleSlash, failed: CircleAlert };

interface Props {
  branches: Branch[];
  calls: CallStep[];
  live: boolean;
  /** Absent once no branch can be dropped. */
  onDrop?(branch: number): void;
}

export function Branches({ branches, calls, live, onDrop }: Props): ReactNode {
  const words = useWords();
  const { t, describeProblem } = words;
  return (
    <ol className="branches">
      {branches.map((branch) => {
        const { id, question, findings, error } = branch;
        const status = branch.status === "running" && !live ? "waiting" : branch.status;
        const Icon = status === "running" ? Spinner : ICONS[status];
        const isOpen = status === "waiting" || status === "running";
        const facts = [
          (status === "running" && describeWork(branch, calls, words)) ||
            t("branch-status", { status: isOpen && !onDrop ? "unfinished" : status }),
          (findings > 0 || status === "done") && t("branch-findings", { count: findings }),
        ];
        return (
          <li key={id} className="branch" data-testid="branch" data-status={status}>
            <Icon />
            <div>
              <p className="branch-question">
                {question} {branch.fills_gap && <span className="badge">{t("branch-gap")}</span>}
              </p>
              <p className="branch-facts">
                {facts.map(
                  (fact, index) =>
                    fact && (
                      <span key={index} className="truncate">
                        {fact}
                      </span>
                    ),
                )}
              </p>
              {error && <p className="branch-error">{describeProblem(error)}</p>}
            </div>
            {isOpen && onDrop && (
              <button
                type="button"
                className="button quiet"
                aria-label={t("branch-drop-named", { question })}
                data-testid="branch-drop"
                onClick={() => onDrop(id)}
              >
                {t("branch-drop")}
              </button>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function describeWork(branch: Branch, calls: CallStep[], { t, describeCall }: Words): string | undefined {
  const call = calls.findLast(({ id, status }) => status === null && branch.calls.includes(id));
  return call && (awaitsApproval({ type: "call", ...call }) ? t("waiting-for-you") : describeCall(call));
}
