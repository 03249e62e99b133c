import * as Menu from "@radix-ui/react-dropdown-menu";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import type { Project } from "../bindings/Project";
import { IconButton } from "../common/IconButton";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

export function ProjectMenu({ project }: { project: Project }): ReactNode {
  const { t } = useWords();
  const { showProjectDialog, exportProject } = useActions();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        <IconButton icon={Ellipsis} label={t("session-menu", { title: project.name })} data-testid="project-menu" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu floating" align="start" collisionPadding={8}>
          <Menu.Item
            className="menu-item"
            data-testid="project-edit"
            onSelect={() => showProjectDialog({ type: "edit", project })}
          >
            {t("project-edit")}
          </Menu.Item>
          <Menu.Item className="menu-item" data-testid="project-export" onSelect={() => exportProject(project.id)}>
            {t("project-export")}
          </Menu.Item>
          <Menu.Separator className="menu-rule" />
          <Menu.Item
            className="menu-item"
            data-testid="project-delete"
            onSelect={() => showProjectDialog({ type: "delete", project })}
          >
            {t("delete")}
          </Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
