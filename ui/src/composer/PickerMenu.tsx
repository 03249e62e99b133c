import "./ModelPicker.css";
import * as Menu from "@radix-ui/react-dropdown-menu";
import type { ReactNode } from "react";

/** The menu that opens above a picker in the question box. */
export function PickerMenu(content: Menu.DropdownMenuContentProps): ReactNode {
  return (
    <Menu.Portal>
      <Menu.Content
        className="menu floating model-menu"
        side="top"
        align="start"
        sideOffset={4}
        collisionPadding={12}
        {...content}
      />
    </Menu.Portal>
  );
}
