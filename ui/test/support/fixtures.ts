import type { Activity } from "../../src/bindings/Activity";
import type { Block } from "../../src/bindings/Block";
import type { CallStep } from "../../src/bindings/CallStep";
import type { Event } from "../../src/bindings/Event";
import type { Evidence } from "../../src/bindings/Evidence";
import type { Inline } from "../../src/bindings/Inline";
import type { LocalModels } from "../../src/bindings/LocalModels";
import type { ModelSettings } from "../../src/bindings/ModelSettings";
import type { Preset } from "../../src/bindings/Preset";
import type { ProviderView } from "../../src/bindings/ProviderView";
import type { SentenceCheck } from "../../src/bindings/SentenceCheck";
import type { Session } from "../../src/bindings/Session";
import type { Settings } from "../../src/bindings/Settings";
import type { SettingsView } from "../../src/bindings/SettingsView";
import type { Source } from "../../src/bindings/Source";
import type { Step } from "../../src/bindings/Step";
import type { Style } from "../../src/bindings/Style";
import type { Turn } from "../../src/bindings/Turn";

export const NOON = "2026-03-01T12:00:00Z";

export function text(text: string, style: Partial<Style> = {}): Inline {
  return {
    type: "text",
    text,
    style: { bold: false, italic: false, strike: false, code: false, link: null, ...style },
  };
}

export function cite(source: number): Inline {
  return { type: "citation", source };
}

export function paragraph(index: number, ...content: Inline[]): Block {
  return { type: "paragraph", sentences: [{ index, content }] };
}

export const FIRST_HEADING = 1_000_000;

export function heading(position: number, ...content: Inline[]): Block {
  return { type: "heading", index: FIRST_HEADING + position, level: 2, content };
}

export function checked(found: number, total: number, unread = 0): Activity {
  return { code: "checked", params: { found, unread, total } };
}

export function note(activity: Activity): Step {
  return { type: "note", activity };
}

export function source(id: number, changes: Partial<Source> = {}): Source {
  const url = `https://www.example.org/${id}`;
  return { id, kind: "page", title: `Page ${id}`, url, published: null, author: null, snapshot: id, ...changes };
}

export function check(index: number, changes: Partial<SentenceCheck> = {}): SentenceCheck {
  return {
    index,
    text: "",
    sources: [],
    written: null,
    is_claim: true,
    verdict: "supported",
    flags: [],
    differences: [],
    method: "text",
    evidence: [],
    ...changes,
  };
}

export function evidence(source: number, text: string): Evidence {
  return { source, snapshot: source, span: { start: 0, end: text.length }, text };
}

export function call(changes: Partial<CallStep> = {}): Step {
  return {
    type: "call",
    id: 1,
    tool: "search_web",
    subject: "tides",
    arguments: { query: "tides" },
    status: "ok",
    notes: [],
    ms: 1200,
    result: "",
    excerpts: [],
    files: [],
    exhibits: [],
    error: null,
    ...changes,
  };
}

export function turn(changes: Partial<Turn> = {}): Turn {
  return {
    id: 1,
    previous: null,
    question: "Why are there tides?",
    asked: NOON,
    attachments: [],
    unread_files: [],
    status: "done",
    steps: [],
    model: null,
    mode: null,
    answer: "",
    blocks: [],
    sentences: [],
    is_checking: false,
    summary: null,
    first_version: null,
    error: null,
    usage: { input_tokens: 0, output_tokens: 0 },
    ms: 0,
    ...changes,
  };
}

export function session(id: string, turns: Turn[], sources: Source[] = []): Session {
  return { session: id, title: `Title ${id}`, turns, sources };
}

export function turnEvent(session: string, changes: Partial<Turn>, sources: Source[] = []): Event {
  return { type: "turn", session, turn: turn(changes), sources };
}

export function verdictsEvent(session: string, changes: Partial<Turn>): Event {
  return { type: "verdicts", session, turn: turn(changes) };
}

export function draftEvent(session: string, keep: number, blocks: Block[], reasoning = ""): Event {
  return { type: "draft", session, turn: 1, keep, blocks, text: "", reasoning };
}

export function provider(provider: string, changes: Partial<ProviderView> = {}): ProviderView {
  return {
    provider,
    is_on: true,
    is_catalogue: false,
    key: "never",
    key_page: null,
    is_ready: true,
    resting: null,
    ...changes,
  };
}

export function settingsView(settings: Partial<Settings> = {}, changes: Partial<SettingsView> = {}): SettingsView {
  return {
    path: "/data/settings.toml",
    settings: {
      model: "none",
      models: {},
      search: { providers: ["searxng"] },
      services: {},
      web: { allow_hosts: [], block_sites: [], only_sites: [], api_hosts: [], proxy: "", browser: "" },
      check: { judge: true, model: null, repair: true },
      python: { engine: "auto", timeout_seconds: 30, memory_megabytes: 1024, image: null },
      databases: {},
      library: { ocr: true },
      downloads: { mirror: null, github_mirror: null },
      instructions: "",
      interface: { language: "system", theme: "system", zoom: 100 },
      limits: { steps: 12, searches: 6 },
      spending: { currency: "$", monthly_cap: null },
      ...settings,
    },
    problem: null,
    keys: {},
    providers: [provider("searxng", { key: "optional", is_ready: false })],
    downloads: { checker: { done: 0, total: 568_000_000 }, embedder: { done: 0, total: 470_000_000 } },
    has_old_checker: false,
    browser: null,
    presets: [ANTHROPIC, DEEPSEEK, OLLAMA],
    model_host: null,
    spent_millionths: 0,
    is_first_run: false,
    ...changes,
  };
}

export function model(url: string, name: string, changes: Partial<ModelSettings> = {}): ModelSettings {
  return {
    protocol: "chat",
    url,
    name,
    dialect: null,
    tools: "auto",
    context_tokens: null,
    timeout_seconds: 120,
    ...changes,
  };
}

export function withModel(entry: string, ...settings: Parameters<typeof model>): Partial<Settings> {
  return { model: entry, models: { [entry]: model(...settings) } };
}

export const ANTHROPIC: Preset = {
  id: "anthropic",
  label: "Anthropic",
  protocol: "anthropic",
  url: "https://api.anthropic.com/v1",
  key_url: "https://console.anthropic.com/keys",
  is_chinese: false,
};
export const DEEPSEEK: Preset = {
  id: "deepseek",
  label: "DeepSeek",
  protocol: "chat",
  url: "https://api.deepseek.com/v1",
  key_url: "https://platform.deepseek.com/api_keys",
  is_chinese: true,
};
export const OLLAMA: Preset = {
  id: "ollama",
  label: "Ollama",
  protocol: "ollama",
  url: "http://localhost:11434",
  key_url: null,
  is_chinese: false,
};

/** `done` is how much of the recommended model is on the disk. */
export function localModels(done = 0, changes: Partial<LocalModels> = {}): LocalModels {
  const gibibyte = 2 ** 30;
  return {
    memory_bytes: 7.7 * gibibyte,
    free_bytes: 50e9,
    runtime_bytes: 100e6,
    update_bytes: 0,
    models: [
      {
        id: "large",
        label: "Large 9B",
        progress: { done: 0, total: 5.7e9 },
        memory_bytes: 16 * gibibyte,
        answer_seconds: 170,
        is_recommended: false,
      },
      {
        id: "usual",
        label: "Usual 4B",
        progress: { done, total: 2.7e9 },
        memory_bytes: 8 * gibibyte,
        answer_seconds: 80,
        is_recommended: true,
      },
    ],
    ...changes,
  };
}
