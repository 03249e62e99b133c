import "./App.css";
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from "react";
import { listenForCommands } from "./commands/listen";
import { Appearance, type AppearanceProps } from "./common/Appearance";
import { adoptDesktopHabits } from "./common/desktopHabits";
import { Conversation } from "./conversation/Conversation";
import { useDeferred } from "./deferred/useDeferred";
import type { Host } from "./host/host";
import { Sidebar } from "./sidebar/Sidebar";
import { createActions } from "./state/actions";
import { ServicesContext, useAppState } from "./state/context";
import { followHost } from "./state/followHost";
import { hasSidePane, isCramped, showsSidebar } from "./state/selectors";
import { createAppStore } from "./state/store";
import { watchWindowWidth } from "./state/windowWidth";

export function App({ host, ...appearance }: { host: Host } & AppearanceProps): ReactNode {
  const services = useMemo(() => {
    const store = createAppStore();
    return { host, store, actions: createActions(host, store) };
  }, [host]);

  useEffect(adoptDesktopHabits, []);
  useLayoutEffect(() => watchWindowWidth(services.store), [services]);
  useEffect(() => listenForCommands(services.host, services.store, services.actions), [services]);
  useEffect(() => followHost(services.host, services.actions), [services]);

  return (
    <ServicesContext value={services}>
      <Appearance {...appearance}>
        <Panes />
        <Overlays />
      </Appearance>
    </ServicesContext>
  );
}

function Panes(): ReactNode {
  const deferred = useDeferred();
  const evidence = useAppState((state) => state.evidence);
  const reading = useAppState((state) => state.reading);
  const showsLibrary = useAppState((state) => state.showsLibrary);
  const hasEvidence = useAppState(hasSidePane);
  const fit = useAppState((state) => state.panesThatFit);
  const sidebar = useAppState((state) => (!showsSidebar(state) ? "rail" : isCramped(state) ? "drawer" : "pane"));
  return (
    <div className="panes" data-evidence={hasEvidence} data-sidebar={sidebar} data-fit={fit}>
      <Sidebar />
      {deferred && showsLibrary ? <deferred.Library /> : <Conversation />}
      {deferred && evidence && <deferred.EvidencePane request={evidence} />}
      {deferred && reading && <deferred.DocumentPane request={reading} />}
    </div>
  );
}

function Overlays(): ReactNode {
  const deferred = useDeferred();
  const showsShortcuts = useAppState((state) => state.showsShortcuts);
  if (!deferred) return null;
  return (
    <>
      <deferred.SettingsDialog />
      {showsShortcuts && <deferred.ShortcutsDialog />}
      <deferred.ExportDialog />
      <deferred.RevisionDialog />
      <deferred.GridDialog />
      <deferred.ProjectDialogs />
      <deferred.DropOverlay />
      <deferred.Notice />
    </>
  );
}
