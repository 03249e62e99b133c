import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { PythonForm } from "./PythonForm";
import { WolframForm } from "./WolframForm";

export function CalculatePanel({ view }: { view: SettingsView }): ReactNode {
  return (
    <div className="stacked-panel">
      <WolframForm view={view} />
      <PythonForm saved={view.settings.python} />
    </div>
  );
}
