import { type ReactNode, type RefObject, useEffect } from "react";
import { keepMarksInCopies } from "../check/copyMarks";
import { Boundary } from "../common/Boundary";
import { FindBar } from "../find/FindBar";
import { hasReadableReport } from "../report/hasReadableReport";
import { ReportHeader } from "../report/ReportHeader";
import { ReportView } from "../report/ReportView";
import { SelectionButton } from "../revision/SelectionButton";
import { useAppState } from "../state/context";
import { shownReportOf } from "../state/selectors";
import { originalOf } from "../state/versions";
import { Header } from "./Header";
import { LoadProblem } from "./LoadProblem";
import { Turns } from "./Turns";

interface Props {
  session: string;
  /** What Find looks through. */
  pane: RefObject<HTMLElement | null>;
}

/** All that is above the question box in an open session: its turns, or one turn's report. */
export function SessionView({ session, pane }: Props): ReactNode {
  const report = useAppState(shownReportOf);
  const isReading = report !== undefined && hasReadableReport(report);
  const findRequest = useAppState((state) => state.findRequest);
  useEffect(keepMarksInCopies, []);
  return (
    <>
      {isReading ? <ReportHeader session={session} turn={report} /> : <Header session={session} />}
      {findRequest && <FindBar key={isReading ? "report" : "turns"} request={findRequest} pane={pane} />}
      <LoadProblem />
      <SelectionButton />
      {isReading ? (
        <Boundary key={originalOf(report)}>
          <ReportView session={session} turn={report} research={report.research} />
        </Boundary>
      ) : (
        <Turns key={session} session={session} />
      )}
    </>
  );
}
