import {
  AppWindow,
  Ban,
  BookOpen,
  Calculator,
  ChartLine,
  CircleAlert,
  CirclePause,
  Clock,
  CloudSun,
  Database,
  FilePen,
  FileText,
  Folder,
  Globe,
  GraduationCap,
  LibraryBig,
  type LucideIcon,
  Newspaper,
  Plug,
  Rss,
  Search,
  Sigma,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";
import type { CallStep } from "../bindings/CallStep";
import { Spinner } from "../common/Spinner";
import { useWords } from "../words/words";
import { CallDetails } from "./CallDetails";
import { Fold } from "./Fold";
import { allNotes, briefNotes } from "./notes";

const TOOL_ICONS = new Map<string, LucideIcon>([
  ["search_web", Search],
  ["search_hn", Newspaper],
  ["search_papers", GraduationCap],
  ["fetch_rss", Rss],
  ["fetch_url", Globe],
  ["search_library", LibraryBig],
  ["list_library", LibraryBig],
  ["read_document", BookOpen],
  ["browse", AppWindow],
  ["http_request", Plug],
  ["calculate", Calculator],
  ["wolfram_short", Sigma],
  ["wolfram_full", Sigma],
  ["run_python", SquareTerminal],
  ["run_sql", Database],
  ["make_chart", ChartLine],
  ["get_weather", CloudSun],
  ["list_files", Folder],
  ["read_file", FileText],
  ["write_file", FilePen],
  ["get_current_time", Clock],
]);

export function CallView({ call, live }: { call: CallStep; live: boolean }): ReactNode {
  const words = useWords();
  const { describeCall, explain, duration } = words;
  return (
    <>
      <Fold
        icon={<CallIcon call={call} live={live} />}
        label={describeCall(call)}
        notes={(open) => (open ? allNotes : briefNotes)(call, words)}
        aside={call.status === null ? undefined : duration(call.ms)}
      >
        <CallDetails call={call} />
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
