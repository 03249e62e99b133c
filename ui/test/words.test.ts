import { FluentResource } from "@fluent/bundle";
import { expect, it } from "vitest";
import englishEngine from "../../locales/en/engine.ftl?raw";
import englishHistory from "../../locales/en/history.ftl?raw";
import englishWindow from "../../locales/en/window.ftl?raw";
import chineseHistory from "../../locales/zh/history.ftl?raw";
import chineseWindow from "../../locales/zh/window.ftl?raw";
import { toProblem } from "../src/host/host";
import { createWords, languageOf } from "../src/words/words";

const english = englishWindow + englishHistory;
const chinese = chineseWindow + chineseHistory;

const idsOf = (file: string): string[] => new FluentResource(file).body.map(({ id }) => id);

function variablesOf(file: string): [string, string[]][] {
  return new FluentResource(file).body.map((message) => {
    const names = [...JSON.stringify(message).matchAll(/"type":"var","name":"(\w+)"/g)].map((match) => `${match[1]}`);
    return [message.id, [...new Set(names)].sort()];
  });
}

const code = import.meta.glob<string>("../src/**/*.{ts,tsx}", { query: "?raw", import: "default", eager: true });
const used = Object.values(code).flatMap((file) =>
  [...file.matchAll(/\bt\(\s*"([^"]+)"/g)].map((match) => `${match[1]}`),
);

it("has the same messages, with the same variables, in both languages", () => {
  expect(variablesOf(chinese)).toEqual(variablesOf(english));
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
