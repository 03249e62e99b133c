import "./App.css";
import { type ReactNode, useEffect, useMemo } from "react";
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
import { createAppStore } from "./state/store";

export function App({ host, ...appearance }: { host: Host } & AppearanceProps): ReactNode {
  const services = useMemo(() => {
    const store = createAppStore();
    return { host, store, actions: createActions(host, store) };
  }, [host]);

  useEffect(adoptDesktopHabits, []);

  useEffect(() => {
    const { host, actions } = services;
    const unsubscribe = host.onEvent(actions.receive);
    const unsubscribeLibrary = host.onLibrary(actions.adoptLibrary);
    // The command line shares the history and the settings, and sends no events.
    window.addEventListener("focus", actions.refresh);
    actions.refresh();
    return () => {
      unsubscribe();
      unsubscribeLibrary();
      window.removeEventListener("focus", actions.refresh);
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
  return (
    <div className="panes" data-evidence={evidence !== null || reading !== null}>
      <Sidebar />
      {showsLibrary ? <Library /> : <Conversation />}
      {evidence && <EvidencePane request={evidence} />}
      {reading && <DocumentPane request={reading} />}
    </div>
  );
}
