import { type ReactNode, useCallback } from "react";
import { useReply } from "../common/useReply";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";

export function ProjectSessions({ project }: { project: string }): ReactNode {
  const { t, dateTime } = useWords();
  const host = useHost();
  const { select } = useActions();
  const summaries = useAppState((state) => state.summaries);
  const { value: sessions } = useReply(
    useCallback(() => host.listProjectSessions(project), [host, project, summaries]),
  );
  if (!sessions?.length) return null;
  return (
    <section>
      <h2>{t("sessions")}</h2>
      <ul className="library-list project-sessions">
        {sessions.map(({ session, title, updated }) => (
          <li key={session}>
            <button type="button" className="library-row" data-testid="project-session" onClick={() => select(session)}>
              <span className="library-title truncate">{title}</span>
              <span className="byline">{dateTime(updated)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
