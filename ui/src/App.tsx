import "./App.css";
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from "react";
import { listenForCommands } from "./commands/listen";
import { ShortcutsDialog } from "./commands/ShortcutsDialog";
import { Appearance, type AppearanceProps } from "./common/Appearance";
import { adoptDesktopHabits } from "./common/desktopHabits";
import { Notice } from "./common/Notice";
import { DropOverlay } from "./composer/DropOverlay";
import { Conversation } from "./conversation/Conversation";
import { EvidencePane } from "./evidence/EvidencePane";
import type { Host } from "./host/host";
import { DocumentPane } from "./library/DocumentPane";
import { Library } from "./library/Library";
import { SettingsDialog } from "./settings/SettingsDialog";
import { Sidebar } from "./sidebar/Sidebar";
import { createActions } from "./state/actions";
import { ServicesContext, useAppState } from "./state/context";
import { createAppStore, hasSidePane, isCramped, showsSidebar } from "./state/store";
import { watchWindowWidth } from "./state/windowWidth";

export function App({ host, ...appearance }: { host: Host } & AppearanceProps): ReactNode {
  const services = useMemo(() => {
    const store = createAppStore();
    return { host, store, actions: createActions(host, store) };
  }, [host]);

  useEffect(adoptDesktopHabits, []);
  useLayoutEffect(() => watchWindowWidth(services.store), [services]);
  useEffect(() => listenForCommands(services.host, services.store, services.actions), [services]);

  useEffect(() => {
    const { host, actions } = services;
    const unsubscribe = host.onEvent(actions.receive);
    const unsubscribeLibrary = host.onLibrary(actions.adoptLibrary);
    const listening = new AbortController();
    const { signal } = listening;
    // The command line shares the history and the settings, and sends no events.
    window.addEventListener("focus", actions.refresh, { signal });
    window.addEventListener("blur", actions.saveUnsent, { signal });
    window.addEventListener("pagehide", actions.saveUnsent, { signal });
    actions.refresh();
    void actions.restoreUnsent();
    return () => {
      unsubscribe();
      unsubscribeLibrary();
      listening.abort();
    };
  }, [services]);

  return (
    <ServicesContext value={services}>
      <Appearance {...appearance}>
        <Panes />
        <SettingsDialog />
        <DropOverlay />
        <Notice />
      </Appearance>
    </ServicesContext>
  );
}

function Panes(): ReactNode {
  const evidence = useAppState((state) => state.evidence);
  const reading = useAppState((state) => state.reading);
  const showsLibrary = useAppState((state) => state.showsLibrary);
  const showsShortcuts = useAppState((state) => state.showsShortcuts);
  const hasEvidence = useAppState(hasSidePane);
  const fit = useAppState((state) => state.panesThatFit);
  const sidebar = useAppState((state) => (!showsSidebar(state) ? "rail" : isCramped(state) ? "drawer" : "pane"));
  return (
    <div className="panes" data-evidence={hasEvidence} data-sidebar={sidebar} data-fit={fit}>
      <Sidebar />
      {showsLibrary ? <Library /> : <Conversation />}
      {evidence && <EvidencePane request={evidence} />}
      {reading && <DocumentPane request={reading} />}
      {showsShortcuts && <ShortcutsDialog />}
    </div>
  );
}
