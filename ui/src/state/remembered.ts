// Choices that belong to the window alone, and so are kept in the web view's storage.
import type { Effort } from "../bindings/Effort";
import type { Scope } from "../bindings/Scope";

const SCOPE = "footnote.scope";
const EFFORT = "footnote.effort";
const CITATION_STYLE = "footnote.citation-style";
const TOLD_HOSTS = "footnote.told-hosts";
const SIDEBAR = "footnote.sidebar";

export function recallScope(): Scope {
  const scope = recall(SCOPE);
  return scope === "web" || scope === "library" ? scope : "both";
}

export function rememberScope(scope: Scope): void {
  remember(SCOPE, scope);
}

export function recallEffort(): Effort {
  const effort = recall(EFFORT);
  return effort === "quick" || effort === "thorough" ? effort : "standard";
}

export function rememberEffort(effort: Effort): void {
  remember(EFFORT, effort);
}

export function recallCitationStyle(): string | null {
  return recall(CITATION_STYLE);
}

export function rememberCitationStyle(style: string): void {
  remember(CITATION_STYLE, style);
}

export function recallToldHosts(): string[] {
  return recall(TOLD_HOSTS)?.split("\n") ?? [];
}

export function rememberToldHosts(hosts: string[]): void {
  remember(TOLD_HOSTS, hosts.join("\n"));
}

export function recallSidebarHidden(): boolean {
  return recall(SIDEBAR) === "hidden";
}

export function rememberSidebarHidden(isHidden: boolean): void {
  remember(SIDEBAR, isHidden ? "hidden" : "shown");
}

function recall(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {
    // With no storage, the choice still holds until the window closes.
  }
}
