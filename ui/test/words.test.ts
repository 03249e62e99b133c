import { FluentBundle, FluentResource } from "@fluent/bundle";
import { expect, it } from "vitest";
import englishShared from "../../locales/en/engine.ftl?raw";
import englishHistory from "../../locales/en/history.ftl?raw";
import englishTools from "../../locales/en/tools.ftl?raw";
import englishWindow from "../../locales/en/window.ftl?raw";
import chineseShared from "../../locales/zh/engine.ftl?raw";
import chineseHistory from "../../locales/zh/history.ftl?raw";
import chineseTools from "../../locales/zh/tools.ftl?raw";
import chineseWindow from "../../locales/zh/window.ftl?raw";
import { toProblem } from "../src/host/host";
import { openCatalogue } from "../src/words/catalogue";
import { createWords, languageOf } from "../src/words/words";

const englishEngine = englishShared + englishTools;
const chineseEngine = chineseShared + chineseTools;
const english = englishWindow + englishHistory;
const chinese = chineseWindow + chineseHistory;

const idsOf = (file: string): string[] => new FluentResource(file).body.map(({ id }) => id);

const VARIABLES = /"type":"var","name":"(\w+)"/g;
// Languages differ in their plurals.
const CASES = /"key":\{"type":"str","value":"(?!one"|other")([\w-]+)"/g;

/** What is found in each message and each attribute. Advice is for a model, and so in English only. */
function partsOf(file: string, part: RegExp): Record<string, string[]> {
  const patterns = new FluentResource(file).body.flatMap(({ id, value, attributes: { advice, ...attributes } }) => [
    [id, value] as const,
    ...Object.entries(attributes).map(([name, pattern]) => [`${id}.${name}`, pattern] as const),
  ]);
  return Object.fromEntries(
    patterns.map(([id, pattern]) => [id, [...new Set(matchesOf(JSON.stringify(pattern), part))].sort()]),
  );
}

function matchesOf(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => `${match[1]}`);
}

const code = import.meta.glob<string>("../src/**/*.{ts,tsx}", { query: "?raw", import: "default", eager: true });
const used = Object.values(code).flatMap((file) => matchesOf(file, /\bt\(\s*"([^"]+)"/g));

it("has the same messages and attributes, with the same variables, in both languages", () => {
  expect(partsOf(chinese + chineseEngine, VARIABLES)).toEqual(partsOf(english + englishEngine, VARIABLES));
});

it("has in Chinese every case that English tells apart", () => {
  const translated = partsOf(chinese + chineseEngine, CASES);
  const cases = Object.entries(partsOf(english + englishEngine, CASES));
  expect(cases.filter(([id, keys]) => keys.some((key) => !translated[id]?.includes(key)))).toEqual([]);
});

it("defines each message once, in a way that Fluent can read", () => {
  // Fluent skips a message with a syntax error, and keeps only the first of two with one id.
  for (const file of [english + englishEngine, chinese + chineseEngine]) {
    expect([...new Set(idsOf(file))]).toEqual(matchesOf(file, /^([\w-]+) *=/gm));
  }
});

it.each([
  ["problem", "Problem", /"code": "(\w+)"/g],
  ["activity", "Activity", /"code": "(\w+)"/g],
  ["table-note", "TableNote", /"code": "(\w+)"/g],
  ["doctor", "DoctorFinding", /(?:part:|\|) "(\w+)"/g],
])("has a message %s-… for each kind of %s", (prefix, type, pattern) => {
  const ids = matchesOf(code[`../src/bindings/${type}.ts`] ?? "", pattern).map((kind) => `${prefix}-${kind}`);
  expect(ids).not.toEqual([]);
  expect(idsOf(englishEngine)).toEqual(expect.arrayContaining(ids));
});

it.each([
  ["en", english + englishEngine],
  ["zh", chinese + chineseEngine],
] as const)("says in %s, one message at a time, what the whole catalogue says", (language, file) => {
  const resource = new FluentResource(file);
  const whole = new FluentBundle(language, { useIsolating: false });
  whole.addResource(resource);
  for (const { id, value, attributes } of resource.body) {
    // A fresh one, so that a message cannot lean on another that was asked for before.
    const { format, formatHint } = openCatalogue(language);
    const expected = [value, attributes.window ?? attributes.hint].map((pattern) =>
      pattern ? whole.formatPattern(pattern, {}, []) : null,
    );
    expect([format(id, {}), formatHint(id, {})], id).toEqual(expected);
  }
});

it("has a human name for every tool", () => {
  const { nameTool } = createWords("en");
  const tools = matchesOf(englishEngine, /^tool-(?!other )(\w+) =/gm);
  expect(tools).toContain("search_web");
  expect(tools.filter((tool) => nameTool(tool) === tool)).toEqual([]);
});

it("has every message that the code uses", () => {
  const known = [...idsOf(english), ...idsOf(englishEngine)];
  expect(used.filter((id) => !known.includes(id))).toEqual([]);
});

it("has no message that is unused, or that the engine's catalogue would hide", () => {
  expect(idsOf(english).filter((id) => !used.includes(id) || idsOf(englishEngine).includes(id))).toEqual([]);
});

it("follows the system's language", () => {
  expect(["zh", "zh-Hans-CN", "zh-TW", "en-GB", "de"].map(languageOf)).toEqual(["zh", "zh", "zh", "en", "en"]);
});

it("puts the cause of an activity into words", () => {
  const params = { seconds: 8, attempt: 1, cause: { code: "timed_out", params: { host: "example.org" } } } as const;
  expect(createWords("zh").describeActivity({ code: "retrying", params })).toBe(
    "8 秒后重试：example.org 没有及时响应。",
  );
});

it("treats any failure that is not a problem as an internal one", () => {
  for (const thrown of ["boom", new Error("boom")]) {
    expect(toProblem(thrown)).toEqual({ code: "internal", params: { detail: "boom" } });
  }
});

it.each([
  ["en", /^[^:]+\.$/],
  ["zh", /^[^：]+。$/],
] as const)("keeps another program's words out of the message in %s", (language, sentence) => {
  const { explain } = createWords(language);
  for (const problem of [
    { code: "model_overloaded", params: { detail: "upstream: 503" } },
    { code: "python_no_sandbox", params: { detail: "upstream: 503" } },
    { code: "database_untrusted", params: { name: "shop", fingerprint: "46cd", detail: "upstream: 503" } },
  ] as const) {
    expect(explain(problem)).toMatchObject({ message: expect.stringMatching(sentence), cause: "upstream: 503" });
  }
  expect(explain({ code: "usage", params: { detail: "Say: what" } })).toMatchObject({
    message: "Say: what",
    cause: null,
  });
});

it("sets a cause apart in the timeline too", () => {
  const cause = { code: "unreachable", params: { host: "example.org", detail: "dns error" } } as const;
  expect(createWords("zh").describeActivity({ code: "page_skipped", params: { cause } })).toBe(
    "跳过了一个网页：无法连接 example.org。详细信息：dns error",
  );
});

it("shows no inner name of a session, a model's entry or a tool", () => {
  const { explain } = createWords("en");
  expect([
    explain({ code: "session_busy", params: { session: "k3x9" } }).message,
    explain({ code: "model_key_missing", params: { name: "local-2", variable: "FOOTNOTE_KEY_LOCAL_2" } }).message,
    explain({ code: "tool_timed_out", params: { tool: "run_sql", seconds: 5 } }).message,
  ]).toEqual([
    "This session is still answering another question.",
    "The model’s server asks for a key, and none is saved.",
    "“Table queries” did not finish within 5 seconds.",
  ]);
});

it.each(["en", "zh"] as const)("sends nobody to a terminal or to the settings file in %s", (language) => {
  const { formatHint } = openCatalogue(language);
  // These arise only in the terminal.
  const commandOnly = ["problem-usage", "problem-download_not_confirmed"];
  const hinted = idsOf(englishEngine).filter((id) => !commandOnly.includes(id));
  const isTechnical = (id: string): boolean =>
    /footnote [a-z]|settings\.toml|(^|\s)--?[a-z]/.test(formatHint(id, {}) ?? "");
  expect(hinted.filter(isTechnical)).toEqual([]);
});
