import { CloudUpload, LibraryBig } from "lucide-react";
import type { ReactNode } from "react";
import { useActions, useAppState } from "../state/context";
import { hasNowhereToLook, shownProject } from "../state/selectors";
import type { AppState } from "../state/store";
import { useWords } from "../words/words";

/** What the user should know about the library before a question is sent. */
export function LibraryNotice(): ReactNode {
  const { t } = useWords();
  const { acknowledgeHost, showLibrary } = useActions();
  const isBlocked = useAppState(hasNowhereToLook);
  const isIndexing = useAppState((state) => Boolean(state.library?.indexing));
  const host = useAppState(untoldHost);

  if (isBlocked) {
    return (
      <div className="composer-note" role="status" data-testid="library-invitation">
        <LibraryBig />
        <p>{isIndexing ? t("scope-indexing") : t("scope-empty")}</p>
        <button type="button" className="button" onClick={showLibrary}>
          {isIndexing ? t("fix-library") : t("scope-add")}
        </button>
      </div>
    );
  }
  if (host === null) return null;
  return (
    <div className="composer-note" role="status" data-testid="library-notice">
      <CloudUpload />
      <p>{t("library-notice", { host })}</p>
      <button
        type="button"
        className="button"
        data-testid="library-notice-dismiss"
        onClick={() => acknowledgeHost(host)}
      >
        {t("library-notice-dismiss")}
      </button>
    </div>
  );
}

function untoldHost(state: AppState): string | null {
  const { settings, library, scope, toldHosts } = state;
  const host = settings?.model_host;
  return host && (shownProject(state) ?? library)?.documents && scope !== "web" && !toldHosts.includes(host)
    ? host
    : null;
}
