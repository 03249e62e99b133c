import "./ModelPicker.css";
import * as Menu from "@radix-ui/react-dropdown-menu";
import { Check, Gauge } from "lucide-react";
import type { ReactNode } from "react";
import type { Effort } from "../bindings/Effort";
import { chosenModel } from "../settings/entries";
import { useActions, useAppState } from "../state/context";
import { currentUnsent } from "../state/selectors";
import { useWords } from "../words/words";
import { PickerMenu } from "./PickerMenu";

const EFFORTS: Effort[] = ["quick", "standard", "thorough"];

/** Chooses how thorough a model's plain answer is. */
export function EffortPicker(): ReactNode {
  const { t } = useWords();
  const { chooseEffort } = useActions();
  const effort = useAppState((state) => state.effort);
  const applies = useAppState(
    (state) => currentUnsent(state).job === "answer" && Boolean(state.settings && chosenModel(state.settings.settings)),
  );
  if (!applies) return null;
  const label = t("effort-picker", { name: t("effort", { effort }) });

  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button quiet effort-picker" title={label} aria-label={label} data-testid="effort-picker">
        <Gauge />
        {effort !== "standard" && <span>{t("effort", { effort })}</span>}
      </Menu.Trigger>
      <PickerMenu>
        <Menu.RadioGroup value={effort}>
          {EFFORTS.map((choice) => (
            <Menu.RadioItem
              key={choice}
              className="menu-item"
              value={choice}
              data-testid={`effort-${choice}`}
              onSelect={() => chooseEffort(choice)}
            >
              <Menu.ItemIndicator asChild>
                <Check />
              </Menu.ItemIndicator>
              <span>{t("effort", { effort: choice })}</span>
              <small>{t("effort-help", { effort: choice })}</small>
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
      </PickerMenu>
    </Menu.Root>
  );
}
