import "./activity.css";
import { type ReactNode, useCallback, useState } from "react";
import type { ActivityView } from "../bindings/ActivityView";
import { ProblemCard } from "../common/ProblemCard";
import { Segments } from "../common/Segments";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { Intro } from "../settings/Intro";
import { useHost } from "../state/context";
import { useWords } from "../words/words";
import { TallyTable } from "./TallyTable";

const DAYS = { day: 1, week: 7, month: 30, all: null };
type Period = keyof typeof DAYS;

export function ActivityPanel(): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const [period, setPeriod] = useState<Period>("week");
  const { value, problem, isCurrent } = useReply(useCallback(() => host.readActivity(DAYS[period]), [host, period]));

  return (
    <div className="service-form">
      <div className="service-fields usage">
        <Intro title={t("settings-page", { page: "activity" })}>{t("usage-intro")}</Intro>
        <div className="service-subhead">
          <Segments<Period>
            label={t("usage-period")}
            options={(Object.keys(DAYS) as Period[]).map((value) => ({
              value,
              label: t("usage-period-option", { period: value }),
            }))}
            value={period}
            testId="activity-period"
            onChange={setPeriod}
          />
          <p role="status">
            {isCurrent ? value && t("usage-questions", { count: value.questions }) : <Spinner label={t("loading")} />}
          </p>
        </div>
        {problem && <ProblemCard problem={problem} />}
        {value && <Tallies activity={value} />}
      </div>
    </div>
  );
}

function Tallies({ activity: { tools, models } }: { activity: ActivityView }): ReactNode {
  const { t, nameTool } = useWords();
  if (tools.length + models.length === 0) {
    return (
      <div className="usage-empty" data-testid="activity-empty">
        <h4>{t("usage-empty")}</h4>
        <p className="muted">{t("usage-empty-help")}</p>
      </div>
    );
  }
  return (
    <>
      <TallyTable title={t("usage-models")} note={t("usage-models-note")} tallies={models} testId="activity-models" />
      <TallyTable
        title={t("usage-tools")}
        note={t("usage-tools-note")}
        tallies={tools}
        testId="activity-tools"
        nameOf={nameTool}
      />
    </>
  );
}
