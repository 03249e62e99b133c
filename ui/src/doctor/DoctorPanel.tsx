import "./doctor.css";
import { RotateCw } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import type { DoctorFinding } from "../bindings/DoctorFinding";
import type { Health } from "../bindings/Health";
import type { SettingsView } from "../bindings/SettingsView";
import { HealthIcon } from "../common/HealthIcon";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { Intro } from "../settings/Intro";
import { useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { FindingRow } from "./FindingRow";

const WORST_FIRST: Health[] = ["broken", "absent", "ok"];

export function DoctorPanel({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const subject = useSubject(view);
  const [round, setRound] = useState(0);

  const [early, setEarly] = useState<DoctorFinding[]>([]);
  // This comes first, so that it listens before the check begins.
  useEffect(() => {
    setEarly([]);
    return host.onFinding((finding) => setEarly((earlier) => [...earlier, finding]));
  }, [host, subject, round]);
  const { value, problem, isCurrent } = useReply(useCallback(() => host.doctor(), [host, subject, round]));
  // While findings come in they are only added at the end, so that no row moves from under the pointer.
  const findings =
    !isCurrent && early.length > 0
      ? early
      : WORST_FIRST.flatMap((health) => (value ?? []).filter((finding) => finding.health === health));

  return (
    <div className="service-form">
      <div className="service-fields">
        <Intro title={t("settings-page", { page: "doctor" })}>{t("checkup-intro")}</Intro>
        <div className="service-subhead">
          <p className="state-line checkup-summary" role="status" data-testid="doctor-summary" data-busy={!isCurrent}>
            {isCurrent ? (
              value && <Summary findings={value} />
            ) : (
              <>
                <Spinner />
                {t("checkup-running")}
              </>
            )}
          </p>
          {/* Not `disabled`, which would drop the focus. */}
          <button
            type="button"
            className="button"
            aria-disabled={!isCurrent}
            data-testid="doctor-again"
            onClick={() => isCurrent && setRound(round + 1)}
          >
            <RotateCw />
            {t("checkup-again")}
          </button>
        </div>
        {isCurrent && problem && <ProblemCard problem={problem} />}
        {findings.length > 0 && (
          <ul className="boxed-list checkup-list" aria-busy={!isCurrent}>
            {findings.map((finding, place) => (
              <FindingRow key={`${place} ${finding.part}`} finding={finding} />
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}

function Summary({ findings }: { findings: DoctorFinding[] }): ReactNode {
  const { t } = useWords();
  const count = findings.filter(({ health }) => health === "broken").length;
  return (
    <>
      <HealthIcon health={count > 0 ? "broken" : "ok"} />
      {t("checkup-summary", { count })}
    </>
  );
}

/**
 * Changes when the findings have gone out of date, or are in the wrong language.
 * A check makes real requests, which may cost money, so this waits until the page is in sight.
 */
function useSubject({ settings, keys, downloads }: SettingsView): string {
  const { locale } = useWords();
  const isShown = useAppState((state) => state.settingsTab === "doctor");
  const hasPython = useAppState((state) => state.python?.is_installed ?? false);
  const now = JSON.stringify([locale, { ...settings, interface: null }, keys, downloads.checker, hasPython]);
  const [subject, setSubject] = useState(now);
  if (isShown && subject !== now) setSubject(now);
  return subject;
}
