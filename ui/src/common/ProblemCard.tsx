import "./ProblemCard.css";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../bindings/Problem";
import { WOLFRAM } from "../settings/entries";
import { isProvider } from "../settings/providers";
import { useActions, useAppState, useHost } from "../state/context";
import type { SettingsTab } from "../state/store";
import { useWords } from "../words/words";

interface Props {
  problem: Problem;
  /** False where the user is already at the place that fixes it. */
  offerFix?: boolean;
  /** More buttons. */
  children?: ReactNode;
}

export function ProblemCard({ problem, offerFix = true, children }: Props): ReactNode {
  const { message, hint } = useWords().explain(problem);
  return (
    <div className="problem" role="alert" data-testid="problem" data-code={problem.code}>
      <CircleAlert />
      <div className="problem-text">
        <p className="problem-message">{message}</p>
        {hint && <p className="problem-hint">{hint}</p>}
        <div className="problem-actions">
          {offerFix && <FixButton problem={problem} />}
          {children}
        </div>
      </div>
    </div>
  );
}

function FixButton({ problem }: { problem: Problem }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { showLibrary, showSettings, report } = useActions();
  const isDatabasePassword = useAppState(
    ({ settings }) =>
      problem.code === "key_for_other_address" &&
      Object.hasOwn(settings?.settings.databases ?? {}, problem.params.name),
  );
  const fix = isDatabasePassword ? "databases" : fixFor(problem);
  if (!fix) return null;

  function apply(): void {
    if (fix === "folder") host.openDataFolder().catch(report);
    else if (fix === "library") showLibrary();
    else showSettings(fix === "settings" ? "model" : fix);
  }

  const labels = {
    model: t("fix-model"),
    search: t("fix-search"),
    web: t("fix-web"),
    calculate: t("fix-calculate"),
    databases: t("fix-databases"),
    library: t("fix-library"),
    mcp: t("fix-mcp"),
    settings: t("fix-settings"),
    folder: t("fix-folder"),
  };
  return (
    <button type="button" className="button" onClick={apply}>
      {labels[fix]}
    </button>
  );
}

const FIXED_IN_WEB: Problem["code"][] = ["settings_proxy_invalid", "host_not_listed", "no_browser", "browser_failed"];
const FIXED_IN_CALCULATE = /^(wolfram_key|python_|code_timed_out$|code_out_of_memory$)/;
const FIXED_IN_DATABASES = /^database_(unknown|address|unreachable)/;

function fixFor(problem: Problem): Exclude<SettingsTab, "check"> | "settings" | "folder" | null {
  const { code } = problem;
  if (code.startsWith("library") || code === "embedder_broken") return "library";
  if (code.startsWith("mcp_")) return "mcp";
  if (FIXED_IN_WEB.includes(code)) return "web";
  if (FIXED_IN_DATABASES.test(code)) return "databases";
  if (FIXED_IN_CALCULATE.test(code) || (code === "key_for_other_address" && problem.params.name === WOLFRAM)) {
    return "calculate";
  }
  if (code.startsWith("search_") || (code === "key_for_other_address" && isProvider(problem.params.name))) {
    return "search";
  }
  if (code === "site_excluded") return "search";
  if (code.startsWith("model_") || code.startsWith("key_") || code === "no_keychain") return "model";
  if (code.startsWith("settings_") || code === "database" || code === "database_newer") return "folder";
  return code === "nothing_to_quote" ? "settings" : null;
}
