import "./Conversation.css";
import { type ReactNode, useRef } from "react";
import { Boundary } from "../common/Boundary";
import { ProblemCard } from "../common/ProblemCard";
import { Composer } from "../composer/Composer";
import { FindBar } from "../find/FindBar";
import { ReportHeader } from "../report/ReportHeader";
import { ReportView } from "../report/ReportView";
import { useAppState } from "../state/context";
import { currentThread } from "../state/store";
import { hasReport } from "../state/thread";
import { Header } from "./Header";
import { Turns } from "./Turns";
import { Welcome } from "./Welcome";

export function Conversation(): ReactNode {
  const session = useAppState((state) => state.current);
  const problem = useAppState((state) => state.loadProblem ?? state.settings?.problem);
  const report = useAppState((state) => currentThread(state).turns.find(({ id }) => id === state.shownReport));
  const isReading = session !== null && report !== undefined && hasReport(report);
  const findRequest = useAppState((state) => state.findRequest);
  const pane = useRef<HTMLElement>(null);
  return (
    <main className="conversation" ref={pane}>
      {session !== null &&
        (isReading ? <ReportHeader session={session} turn={report.id} /> : <Header session={session} />)}
      {findRequest && <FindBar key={isReading ? "report" : "turns"} request={findRequest} pane={pane} />}
      {problem && (
        <div className="column conversation-problem">
          <ProblemCard problem={problem} />
        </div>
      )}
      {isReading && (
        <Boundary key={report.id}>
          <ReportView turn={report} research={report.research} />
        </Boundary>
      )}
      {!isReading && (session === null ? <Welcome /> : <Turns key={session} session={session} />)}
      <Composer />
    </main>
  );
}
