// Where in the window a problem is put right.
import type { Problem } from "../bindings/Problem";
import { WOLFRAM } from "../settings/entries";
import { isProvider } from "../settings/providers";
import type { SettingsSpot, SettingsTab } from "../state/store";

export type Fix = Exclude<SettingsTab, "general" | "data" | "activity" | "doctor"> | "settings" | "folder";

const FIXED_IN_WEB: Problem["code"][] = [
  "settings_proxy_invalid",
  "host_not_listed",
  "private_address",
  "no_browser",
  "browser_failed",
];
const FIXED_IN_CALCULATE = /^(wolfram_key|python_|code_timed_out$|code_out_of_memory$)/;
const FIXED_IN_DATABASES = /^database_(unknown|address|unreachable|untrusted)/;

export function fixFor(problem: Problem): Fix | null {
  const { code } = problem;
  if (code.startsWith("library") || code === "embedder_broken" || code === "no_text_layer" || code === "ocr_failed")
    return "library";
  if (code === "checker_broken" || code === "judge_reply_unclear") return "check";
  if (code === "spending_cap_reached" || code === "out_of_steps" || code === "tool_over_limit") return "answers";
  if (code.startsWith("mcp_")) return "mcp";
  if (FIXED_IN_WEB.includes(code)) return "web";
  if (FIXED_IN_DATABASES.test(code)) return "databases";
  if (FIXED_IN_CALCULATE.test(code) || (code === "key_for_other_address" && problem.params.name === WOLFRAM)) {
    return "calculate";
  }
  if (code.startsWith("search_") || (code === "key_for_other_address" && isProvider(problem.params.name))) {
    return "search";
  }
  if (code === "site_excluded" || code === "image_pull_failed") return "search";
  if (code.startsWith("model_") || code.startsWith("key_") || code === "no_keychain") return "model";
  if (code.startsWith("settings_") || code === "database" || code === "database_newer") return "folder";
  return code === "nothing_to_quote" ? "settings" : null;
}

export function spotFor(problem: Problem): SettingsSpot | undefined {
  if (problem.code === "model_not_installed") return "local-models";
  return problem.code === "key_for_other_address" && isProvider(problem.params.name) ? problem.params.name : undefined;
}
