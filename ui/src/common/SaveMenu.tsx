import * as Menu from "@radix-ui/react-dropdown-menu";
import type { ReactNode } from "react";
import { useWords } from "../words/words";

interface Props<Format> {
  /** What is saved. */
  name: string;
  formats: readonly Format[];
  /** The button's. Each item has it too, followed by its format. */
  testId: string;
  onSave(format: Format): void;
}

export function SaveMenu<Format extends string>({ name, formats, testId, onSave }: Props<Format>): ReactNode {
  const { t } = useWords();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button quiet" aria-label={t("file-save-named", { name })} data-testid={testId}>
        {t("file-save")}
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu floating" align="end" sideOffset={4}>
          {formats.map((format) => (
            <Menu.Item
              key={format}
              className="menu-item"
              data-testid={`${testId}-${format}`}
              onSelect={() => onSave(format)}
            >
              {t("save-as-format", { format: format.toUpperCase() })}
            </Menu.Item>
          ))}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
