import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { InstructionsForm } from "./InstructionsForm";
import { LimitsForm } from "./LimitsForm";
import { SpendingForm } from "./SpendingForm";

export function AnswersPanel({ view }: { view: SettingsView }): ReactNode {
  return (
    <div className="stacked-panel">
      <InstructionsForm saved={view.settings.instructions} />
      <LimitsForm saved={view.settings.limits} />
      <SpendingForm view={view} />
    </div>
  );
}
