import "./Conversation.css";
import type { ReactNode } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { Composer } from "../composer/Composer";
import { useAppState } from "../state/context";
import { Header } from "./Header";
import { Turns } from "./Turns";
import { Welcome } from "./Welcome";

export function Conversation(): ReactNode {
  const session = useAppState((state) => state.current);
  const problem = useAppState((state) => state.loadProblem ?? state.settings?.problem);
  return (
    <main className="conversation">
      {session !== null && <Header session={session} />}
      {problem && (
        <div className="column conversation-problem">
          <ProblemCard problem={problem} />
        </div>
      )}
      {session === null ? <Welcome /> : <Turns key={session} session={session} />}
      <Composer />
    </main>
  );
}
