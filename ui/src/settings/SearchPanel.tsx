import "./SearchPanel.css";
import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { SEARXNG } from "./entries";
import { PrivateSearxng } from "./PrivateSearxng";
import { ProviderList } from "./ProviderList";
import { SearxngForm } from "./SearxngForm";
import { SitesForm } from "./SitesForm";

export function SearchPanel({ view }: { view: SettingsView }): ReactNode {
  const searxng = view.settings.services[SEARXNG];
  return (
    <div className="stacked-panel">
      <ProviderList view={view} />
      <PrivateSearxng service={searxng} />
      {!searxng?.managed && <SearxngForm view={view} />}
      <SitesForm web={view.settings.web} />
    </div>
  );
}
