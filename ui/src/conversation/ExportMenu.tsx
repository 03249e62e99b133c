import * as Menu from "@radix-ui/react-dropdown-menu";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { ExportFormat } from "../bindings/ExportFormat";
import { IconButton } from "../common/IconButton";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";

const DOCUMENTS: ExportFormat[] = ["md", "html", "docx", "pdf"];
const BIBLIOGRAPHIES: ExportFormat[] = ["bib", "ris"];

interface Props {
  session: string;
  /** Null exports the whole session, which alone has a record to give as JSON. */
  turn: number | null;
  /** An icon with no label. */
  isBrief?: boolean;
}

/** The one with a label stands in the header, and the Export command opens it too. */
export function ExportMenu({ session, turn, isBrief = false }: Props): ReactNode {
  const { t } = useWords();
  const { showExportMenu } = useActions();
  const isAskedFor = useAppState((state) => !isBrief && state.showsExportMenu);
  return (
    <Menu.Root modal={false} {...(!isBrief && { open: isAskedFor, onOpenChange: showExportMenu })}>
      <Menu.Trigger asChild data-testid={turn === null ? "export-menu" : "export-turn-menu"}>
        {isBrief ? (
          <IconButton icon={Download} label={t("export-answer")} />
        ) : (
          <button type="button" className="button quiet">
            <Download />
            {t("export")}
          </button>
        )}
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu floating" align={isBrief ? "start" : "end"} sideOffset={4} collisionPadding={8}>
          <ExportItems session={session} turn={turn} />
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

export function ExportItems({ session, turn }: Pick<Props, "session" | "turn">): ReactNode {
  const { t } = useWords();
  const { exportSession, showExportDialog } = useActions();
  const item = (format: ExportFormat): ReactNode => (
    <Menu.Item
      key={format}
      className="menu-item"
      data-testid={`export-${format}`}
      onSelect={() => exportSession(session, format, { turn: turn ?? undefined })}
    >
      {t("export-as", { format })}
    </Menu.Item>
  );
  return (
    <>
      <Menu.Item className="menu-item" data-testid="export-clean" onSelect={() => showExportDialog({ session, turn })}>
        {t("export-clean")}
      </Menu.Item>
      <Menu.Separator className="menu-rule" />
      <Menu.Label className="menu-label">{t("export-with-evidence")}</Menu.Label>
      {DOCUMENTS.map(item)}
      <Menu.Separator className="menu-rule" />
      {BIBLIOGRAPHIES.map(item)}
      {turn === null && item("json")}
    </>
  );
}
