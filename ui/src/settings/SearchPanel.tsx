import "./SearchPanel.css";
import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { ProviderList } from "./ProviderList";
import { SearxngForm } from "./SearxngForm";
import { SitesForm } from "./SitesForm";

export function SearchPanel({ view }: { view: SettingsView }): ReactNode {
  return (
    <div className="search-panel">
      <SearxngForm view={view} />
      <ProviderList view={view} />
      <SitesForm web={view.settings.web} />
    </div>
  );
}
