import {
  AppWindow,
  Ban,
  Calculator,
  CircleAlert,
  CirclePause,
  Clock,
  Globe,
  GraduationCap,
  type LucideIcon,
  Newspaper,
  Plug,
  Rss,
  Search,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";
import type { CallStep } from "../bindings/CallStep";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { FileList } from "../conversation/FileList";
import { SourceList } from "../evidence/SourceList";
import { useWords } from "../words/words";
import { Fold } from "./Fold";
import { allNotes, briefNotes } from "./notes";
import { Verbatim } from "./Verbatim";

const TOOL_ICONS = new Map<string, LucideIcon>([
  ["search_web", Search],
  ["search_hn", Newspaper],
  ["search_papers", GraduationCap],
  ["fetch_rss", Rss],
  ["fetch_url", Globe],
  ["browse", AppWindow],
  ["http_request", Plug],
  ["calculate", Calculator],
  ["get_current_time", Clock],
]);

export function CallView({ call, live }: { call: CallStep; live: boolean }): ReactNode {
  const words = useWords();
  const { t, describeCall, explain, duration } = words;
  return (
    <>
      <Fold
        icon={<CallIcon call={call} live={live} />}
        label={describeCall(call)}
        notes={(open) => (open ? allNotes : briefNotes)(call, words)}
        aside={call.status === null ? undefined : duration(call.ms)}
      >
        {call.error && <ProblemCard problem={call.error} />}
        {call.excerpts.length > 0 && (
          <div>
            <h3 className="eyebrow">{t("sources")}</h3>
            <SourceList excerpts={call.excerpts} />
          </div>
        )}
        <FileList paths={call.files} />
        <Verbatim title={t("call-arguments", { tool: call.tool })} text={JSON.stringify(call.arguments, null, 2)} />
        {call.result && <Verbatim title={t("call-result")} text={call.result} />}
      </Fold>
      {call.error && <p className="step-note step-error">{explain(call.error).message}</p>}
    </>
  );
}

function CallIcon({ call: { status, tool }, live }: { call: CallStep; live: boolean }): ReactNode {
  const { t } = useWords();
  if (status === null && live) return <Spinner label={t("call-running")} />;
  if (status === null || status === "stopped") return <CirclePause role="img" aria-label={t("call-stopped")} />;
  if (status === "failed") return <CircleAlert className="step-failed" role="img" aria-label={t("call-failed")} />;
  if (status === "refused") return <Ban role="img" aria-label={t("call-refused")} />;
  const Icon = TOOL_ICONS.get(tool) ?? Wrench;
  return <Icon />;
}
