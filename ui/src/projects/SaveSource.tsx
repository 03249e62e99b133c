import * as Menu from "@radix-ui/react-dropdown-menu";
import { BookmarkPlus } from "lucide-react";
import type { ReactNode } from "react";
import { OutcomeView } from "../settings/OutcomeView";
import { useAttempt } from "../settings/useAttempt";
import { useAppState, useHost } from "../state/context";
import { shownProject } from "../state/selectors";
import { useWords } from "../words/words";

/** Keeps a page or a paper in the session's project. Outside one, the user chooses where if there are any projects. */
export function SaveSource({ session, source }: { session: string; source: number }): ReactNode {
  const { t, describeProblem } = useWords();
  const host = useHost();
  const own = useAppState(shownProject);
  const projects = useAppState((state) => state.library?.projects);
  const { outcome, run } = useAttempt();
  const library = { id: null, name: t("library") };

  const save = ({ id, name }: { id: string | null; name: string }): Promise<void> =>
    run(t("saving"), async () => {
      const trouble = await host.saveSource(session, source, id);
      return trouble
        ? t("source-saved-without-pdf", { name, cause: describeProblem(trouble) })
        : t("source-saved", { name });
    });

  return (
    <div className="save-source">
      {own || !projects?.length ? (
        <button type="button" className="button" data-testid="save-source" onClick={() => save(own ?? library)}>
          <BookmarkPlus />
          <span className="truncate">{t("source-save-to", { name: (own ?? library).name })}</span>
        </button>
      ) : (
        <Menu.Root modal={false}>
          <Menu.Trigger className="button" data-testid="save-source">
            <BookmarkPlus />
            {t("source-save")}
          </Menu.Trigger>
          <Menu.Portal>
            <Menu.Content className="menu floating" align="start" sideOffset={4}>
              {[library, ...projects].map((target) => (
                <Menu.Item key={target.id} className="menu-item" onSelect={() => save(target)}>
                  {target.name}
                </Menu.Item>
              ))}
            </Menu.Content>
          </Menu.Portal>
        </Menu.Root>
      )}
      {outcome && <OutcomeView outcome={outcome} testId="source-outcome" />}
    </div>
  );
}
