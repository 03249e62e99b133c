import "./ModelPicker.css";
import * as Menu from "@radix-ui/react-dropdown-menu";
import { Check, ChevronDown } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { siteOf } from "../common/names";
import { chosenModel, modelName, NO_MODEL } from "../settings/entries";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { PickerMenu } from "./PickerMenu";

/** Chooses who answers the next question. A turn that is running keeps its model. */
export function ModelPicker(): ReactNode {
  const { t } = useWords();
  const { chooseModel, showSettings } = useActions();
  const settings = useAppState((state) => state.settings?.settings);
  const wantsToAdd = useRef(false);
  if (!settings) return null;
  const name = chosenModel(settings) ?? t("no-model");

  /** The dialog waits for the menu to close, so that it has the trigger to give the focus back to. */
  function afterClosing(): void {
    if (wantsToAdd.current) showSettings("model", "new-model");
    wantsToAdd.current = false;
  }

  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button quiet model-picker" aria-label={t("picker", { name })} data-testid="model-picker">
        <span className="truncate">{name}</span>
        <ChevronDown />
      </Menu.Trigger>
      <PickerMenu onCloseAutoFocus={afterClosing}>
        <Menu.RadioGroup value={settings.model} onValueChange={chooseModel}>
          {Object.entries(settings.models).map(([entry, model]) => (
            <Choice
              key={entry}
              entry={entry}
              name={modelName(entry, model)}
              detail={model.protocol === "local" ? t("on-this-computer") : siteOf(model.url)}
            />
          ))}
          <Choice entry={NO_MODEL} name={t("no-model")} detail={t("no-model-detail")} />
        </Menu.RadioGroup>
        <Menu.Separator className="menu-rule" />
        <Menu.Item
          className="menu-item"
          data-testid="picker-add"
          onSelect={() => {
            wantsToAdd.current = true;
          }}
        >
          {t("picker-add")}
        </Menu.Item>
      </PickerMenu>
    </Menu.Root>
  );
}

function Choice({ entry, name, detail }: { entry: string; name: string; detail: string | null }): ReactNode {
  return (
    <Menu.RadioItem className="menu-item" value={entry} textValue={name} data-testid="picker-entry" data-entry={entry}>
      <Menu.ItemIndicator asChild>
        <Check />
      </Menu.ItemIndicator>
      <span className="truncate">{name}</span>
      <small className="truncate">{detail}</small>
    </Menu.RadioItem>
  );
}
