import "./Conversation.css";
import { type ReactNode, useRef } from "react";
import { Composer } from "../composer/Composer";
import { useDeferred } from "../deferred/useDeferred";
import { useAppState } from "../state/context";
import { LoadProblem } from "./LoadProblem";
import { Welcome } from "./Welcome";

export function Conversation(): ReactNode {
  const deferred = useDeferred();
  const session = useAppState((state) => state.current);
  const pane = useRef<HTMLElement>(null);
  return (
    <main className="conversation" ref={pane}>
      {deferred && session !== null ? (
        <deferred.SessionView session={session} pane={pane} />
      ) : (
        <>
          <LoadProblem />
          <Welcome />
        </>
      )}
      <Composer />
    </main>
  );
}
