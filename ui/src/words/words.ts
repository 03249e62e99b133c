// Puts message ids, problems, activities, times and durations into the user's language.

import { createContext, use } from "react";
import type { Activity } from "../bindings/Activity";
import type { CallStep } from "../bindings/CallStep";
import type { Place } from "../bindings/Place";
import type { Problem } from "../bindings/Problem";
import type { TableNote } from "../bindings/TableNote";
import { type Language, openCatalogue, type Variables } from "./catalogue";

/** Where in its document a passage begins. */
export interface Spot {
  page?: number | null;
  place?: Place | null;
}

export interface Explanation {
  message: string;
  hint: string | null;
  /** Another program wrote this, so it is seldom in the user's language. */
  cause: string | null;
}

export interface Words {
  locale: string;
  t(id: string, variables?: Variables): string;
  explain(problem: Problem): Explanation;
  /** The message and its cause, where there is room for only one line. */
  describeProblem(problem: Problem): string;
  describeActivity(activity: Activity): string;
  describeCall(call: CallStep): string;
  /** What the user would call it. */
  nameTool(tool: string): string;
  describeNote(note: TableNote): string;
  /** "p. 37", or else the slide, sheet or heading. */
  describeSpot(spot: Spot): string | null;
  duration(ms: number): string;
  size(bytes: number): string;
  dateTime(timestamp: string): string;
}

const CAUSE = "\uFFFC";
const CAUSE_AT_END = /^(.+?)\s*(?:Cause|原因)?[:：(（]\s*“?\uFFFC[”)）]?[.。]?$/s;

export function languageOf(tag: string): Language {
  return tag.toLowerCase().startsWith("zh") ? "zh" : "en";
}

export function createWords(language: Language): Words {
  const { locale, format, formatProblem, formatHint } = openCatalogue(language);
  // The first date format takes the web view longer than a frame to set up.
  let dateTimeFormat: Intl.DateTimeFormat | undefined;

  function t(id: string, variables?: Variables): string {
    return format(id, variables) ?? id;
  }

  function explain(problem: Problem): Explanation {
    const id = `problem-${problem.code}`;
    const params = "params" in problem ? withToolName(problem.params) : {};
    const say = (variables: Variables): string => formatProblem(id, variables) ?? id;
    const hint = formatHint(id, params);
    const lead = CAUSE_AT_END.exec(say({ ...params, detail: CAUSE }))?.[1];
    if (!lead) return { message: say(params), hint, cause: null };
    const message = lead.replace(/[.。]$/, "") + (language === "zh" ? "。" : ".");
    return { message, hint, cause: String(params.detail) || null };
  }

  function withToolName(params: Variables): Variables {
    return typeof params.tool === "string" && !params.server ? { ...params, tool: nameTool(params.tool) } : params;
  }

  function describeProblem(problem: Problem): string {
    const { message, cause } = explain(problem);
    return cause ? t("problem-with-cause", { message, cause }) : message;
  }

  function describeActivity(activity: Activity): string {
    const id = `activity-${activity.code}`;
    if (!("params" in activity)) return t(id);
    const { params } = activity;
    return t(id, "cause" in params ? { ...params, cause: describeProblem(params.cause) } : params);
  }

  function describeCall({ tool, subject }: CallStep): string {
    const served = servedTool(tool);
    if (served) return t("tool-of-server", served);
    return format(`tool-${tool}`, { subject }) ?? t("tool-other", { tool });
  }

  function nameTool(tool: string): string {
    const served = servedTool(tool);
    return served ? t("usage-tool-of-server", served) : t("usage-tool", { tool });
  }

  function describeNote(note: TableNote): string {
    return t(`table-note-${note.code}`, "params" in note ? note.params : undefined);
  }

  function describeSpot({ page, place }: Spot): string | null {
    if (page) return t("page-number", { page });
    return place ? t(`place-${place.type}`, place) : null;
  }

  function duration(ms: number): string {
    if (ms < 1000) return t("duration-ms", { ms });
    const seconds = Math.round(ms / 1000);
    if (seconds < 60) return t("duration-seconds", { seconds: seconds < 10 ? Math.round(ms / 100) / 10 : seconds });
    return t("duration-minutes", { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
  }

  function size(bytes: number): string {
    if (bytes < 1000) return t("size-bytes", { bytes });
    const kilobytes = Math.round(bytes / 1e3);
    if (kilobytes < 1000) return t("size-kilobytes", { kilobytes });
    const megabytes = Math.round(bytes / 1e6);
    if (megabytes < 1000) return t("size-megabytes", { megabytes });
    return t("size-gigabytes", { gigabytes: Math.round(bytes / 1e8) / 10 });
  }

  function dateTime(timestamp: string): string {
    dateTimeFormat ??= new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
    return dateTimeFormat.format(new Date(timestamp));
  }

  return {
    locale,
    t,
    explain,
    describeProblem,
    describeActivity,
    describeCall,
    nameTool,
    describeNote,
    describeSpot,
    duration,
    size,
    dateTime,
  };
}

/** An MCP server's tool is named `server__tool`. */
function servedTool(name: string): { server: string; tool: string } | null {
  const [server, ...tool] = name.split("__");
  return server && tool.length > 0 ? { server, tool: tool.join("__") } : null;
}

export const WordsContext = createContext<Words | null>(null);

export function useWords(): Words {
  const words = use(WordsContext);
  if (!words) throw new Error("useWords was called outside App");
  return words;
}
