import "./Sidebar.css";
import { LibraryBig, PanelLeft, Search, Settings, SquarePen } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import logo from "../../../icons/footnote.svg";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { Spinner } from "../common/Spinner";
import { useDeferred } from "../deferred/useDeferred";
import { ProjectList } from "../projects/ProjectList";
import { useActions, useAppState } from "../state/context";
import { isCramped, showsSidebar } from "../state/selectors";
import { useWords } from "../words/words";
import { History } from "./History";

/** Hidden, it leaves a rail of its buttons. Where there is no room for it, it opens as a drawer over the rest. */
export function Sidebar(): ReactNode {
  const { t } = useWords();
  const { select, showLibrary, showSettings, toggleSidebar, closeDrawer, focusHistorySearch } = useActions();
  const deferred = useDeferred();
  const showsLibrary = useAppState((state) => state.showsLibrary && state.project === null);
  const isIndexing = useAppState((state) => Boolean(state.library?.indexing));
  const isOpen = useAppState(showsSidebar);
  const isDrawer = useAppState(isCramped) && isOpen;
  const history = useRef<HTMLDivElement>(null);
  const toggle = useRef<HTMLButtonElement>(null);

  useLayoutEffect(() => {
    if (!isOpen && history.current?.contains(document.activeElement)) toggle.current?.focus();
  }, [isOpen]);

  useLayoutEffect(() => {
    if (isDrawer) toggle.current?.focus();
  }, [isDrawer]);

  function onKeyDown(event: KeyboardEvent): void {
    if (!isDrawer || event.key !== "Escape" || event.defaultPrevented || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    closeDrawer();
  }

  return (
    <>
      {isDrawer && <div className="drawer-backdrop" aria-hidden onClick={closeDrawer} />}
      <nav className="sidebar" aria-label={t("sessions")} data-open={isOpen} onKeyDown={onKeyDown}>
        <div className="brand">
          <img className="sidebar-label" src={logo} alt="" />
          <span className="sidebar-label">{t("app-name")}</span>
          <IconButton
            ref={toggle}
            icon={PanelLeft}
            label={isOpen ? t("sidebar-hide") : t("sidebar-show")}
            aria-expanded={isOpen}
            data-testid="toggle-sidebar"
            onClick={toggleSidebar}
          />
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
        {!isOpen && (
          <button type="button" className="sidebar-button" title={t("history-search")} onClick={focusHistorySearch}>
            <Search />
          </button>
        )}
        <div className="sidebar-projects" hidden={!isOpen}>
          <ProjectList />
        </div>
        <div className="history" ref={history} hidden={!isOpen}>
          <History />
        </div>
        <div className="sidebar-foot">{deferred && <deferred.BackupMenu />}</div>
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
    </>
  );
}
