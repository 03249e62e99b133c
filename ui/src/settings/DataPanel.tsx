import "./DataPanel.css";
import { FolderOpen } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import type { Storage } from "../bindings/Storage";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { DownloadedPart } from "./DownloadedPart";
import { HistoryCopies } from "./HistoryCopies";
import { Intro } from "./Intro";
import { Option } from "./Option";

const KINDS = ["sessions", "library", "parts", "other"] as const;

export function DataPanel(): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { exportAll, importSessions, report } = useActions();
  const summaries = useAppState((state) => state.summaries);
  const imported = useAppState(({ notice }) => (notice?.type === "imported" ? notice : null));
  const downloads = useAppState((state) => state.settings?.downloads);
  // All three change the sizes. Sessions that are imported may be too old to be listed.
  const { value: storage, problem } = useReply(
    useCallback(() => host.readStorage(), [host, summaries, imported, downloads]),
  );

  return (
    <div className="service-form">
      <div className="service-fields">
        <Intro title={t("data-folder")}>{t("storage-intro")}</Intro>
        <div className="service-subhead">
          <code className="storage-path">{storage?.path}</code>
          <button
            type="button"
            className="button"
            data-testid="open-data-folder"
            onClick={() => host.openDataFolder().catch(report)}
          >
            <FolderOpen />
            {t("files-open-folder")}
          </button>
        </div>
        {problem && <ProblemCard problem={problem} offerFix={false} />}
        {storage && <Sizes storage={storage} />}
        {!storage && !problem && (
          <p className="service-message" role="status">
            <Spinner />
            {t("storage-counting")}
          </p>
        )}
        <Option title={t("storage-backup")} help={t("storage-backup-help")} />
        <div className="backup-buttons">
          <button
            type="button"
            className="button"
            disabled={summaries?.length === 0}
            data-testid="storage-export"
            onClick={exportAll}
          >
            {t("storage-export")}
          </button>
          <button type="button" className="button" data-testid="storage-import" onClick={importSessions}>
            {t("storage-import")}
          </button>
        </div>
        <HistoryCopies />
        {Object.keys(downloads ?? {}).map((part) => (
          <DownloadedPart key={part} part={part} />
        ))}
      </div>
    </div>
  );
}

function Sizes({ storage }: { storage: Storage }): ReactNode {
  const { t, size } = useWords();
  const total = KINDS.reduce((sum, kind) => sum + storage[kind], 0);
  return (
    <dl className="boxed-list storage">
      {KINDS.map((kind) => (
        <div key={kind}>
          <dt>{t("storage-kind", { kind })}</dt>
          <dd>
            <span className="storage-bar">
              <span style={{ width: `${(100 * storage[kind]) / (total || 1)}%` }} />
            </span>
            <span className="storage-size">{size(storage[kind])}</span>
          </dd>
        </div>
      ))}
      <div className="storage-total">
        <dt>{t("storage-total")}</dt>
        <dd data-testid="storage-total">{size(total)}</dd>
      </div>
    </dl>
  );
}
