import type { ReactNode } from "react";
import type { DoctorFinding } from "../bindings/DoctorFinding";
import { FixButton } from "../common/FixButton";
import type { Fix } from "../common/fixes";
import { HealthIcon } from "../common/HealthIcon";
import { useWords } from "../words/words";

/** A keychain is the system's to unlock or install, so that has only its hint. */
const FIXES: Record<DoctorFinding["part"], Fix | null> = {
  data: "folder",
  history: "folder",
  settings: "folder",
  keychain: null,
  model: "model",
  search: "search",
  browser: "web",
  wolfram: "calculate",
  python: "calculate",
  database: "databases",
  mcp: "mcp",
  checker: "check",
};

export function FindingRow({
  finding: { part, health, message, hint, problem },
}: {
  finding: DoctorFinding;
}): ReactNode {
  const { t, explain } = useWords();
  // An MCP server's finding also has its name and its last output.
  const told = problem && part !== "mcp" ? explain(problem) : { message, hint, cause: null };
  const fix = problem?.code === "settings_proxy_invalid" ? "web" : FIXES[part];
  return (
    <li className="checkup-finding" data-testid="doctor-finding" data-part={part} data-health={health}>
      <HealthIcon health={health} />
      <div>
        <h4>{t(`doctor-${part}`)}</h4>
        <span className="checkup-health">{t("checkup-health", { health })}</span>
        {/* The engine's words for this one name a command. */}
        <p>{part === "checker" && health === "absent" ? t("checkup-no-checker") : told.message}</p>
        {told.hint && <p className="field-help">{told.hint}</p>}
        {told.cause && health === "broken" && (
          <p className="field-help">{t("technical-cause", { cause: told.cause })}</p>
        )}
      </div>
      {health !== "ok" && fix && <FixButton fix={fix} problem={problem} testId="doctor-fix" />}
    </li>
  );
}
