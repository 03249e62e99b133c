import "./Sidebar.css";
import { LibraryBig, Search, Settings, SquarePen } from "lucide-react";
import { type ReactNode, useState } from "react";
import logo from "../../../icons/footnote.svg";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { BackupMenu } from "./BackupMenu";
import { SessionList } from "./SessionList";

export function Sidebar(): ReactNode {
  const { t } = useWords();
  const { select, showLibrary, showSettings } = useActions();
  const showsLibrary = useAppState((state) => state.showsLibrary);
  const isIndexing = useAppState((state) => Boolean(state.library?.indexing));
  const [filter, setFilter] = useState("");
  return (
    <nav className="sidebar" aria-label={t("sessions")}>
      <div className="brand">
        <img src={logo} alt="" />
        <span className="sidebar-label">{t("app-name")}</span>
      </div>
      <button
        type="button"
        className="sidebar-button"
        title={t("new-session")}
        data-testid="new-session"
        onClick={() => select(null)}
      >
        <SquarePen />
        <span className="sidebar-label">{t("new-session")}</span>
      </button>
      <button
        type="button"
        className="sidebar-button"
        title={t("library")}
        aria-current={showsLibrary ? "page" : undefined}
        data-testid="open-library"
        onClick={showLibrary}
      >
        <LibraryBig />
        <span className="sidebar-label">{t("library")}</span>
        {isIndexing && (
          <span className="sidebar-label sidebar-busy">
            <Spinner />
          </span>
        )}
      </button>
      <label className="session-filter">
        <Search />
        <input
          type="search"
          aria-label={t("filter-sessions")}
          placeholder={t("filter-sessions")}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </label>
      <SessionList key={filter} filter={filter} />
      <BackupMenu />
      <button
        type="button"
        className="sidebar-button"
        title={t("settings")}
        data-testid="open-settings"
        onClick={() => showSettings("model")}
      >
        <Settings />
        <span className="sidebar-label">{t("settings")}</span>
      </button>
    </nav>
  );
}
