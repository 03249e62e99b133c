import "./JobSwitches.css";
import { FileSearch, type LucideIcon, Telescope } from "lucide-react";
import type { ReactNode } from "react";
import type { Job } from "../bindings/Job";
import { useActions, useAppState } from "../state/context";
import { currentUnsent } from "../state/selectors";
import { useWords } from "../words/words";

/** With both off, the text is a plain question. */
export function JobSwitches(): ReactNode {
  const { t } = useWords();
  return (
    <>
      <JobSwitch job="research" icon={Telescope} label={t("research")} testId="deep-switch" />
      <JobSwitch job="check_draft" icon={FileSearch} label={t("draft-switch")} testId="draft-switch" />
    </>
  );
}

interface Props {
  job: Job;
  icon: LucideIcon;
  label: string;
  testId: string;
}

function JobSwitch({ job, icon: Icon, label, testId }: Props): ReactNode {
  const { chooseJob } = useActions();
  const isOn = useAppState((state) => currentUnsent(state).job === job);
  return (
    <button
      type="button"
      role="switch"
      className="button quiet job-switch"
      title={label}
      aria-label={label}
      aria-checked={isOn}
      data-testid={testId}
      data-job={job}
      onClick={() => chooseJob(isOn ? "answer" : job)}
    >
      <Icon />
      <span>{label}</span>
    </button>
  );
}
