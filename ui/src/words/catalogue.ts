// A language's messages. Each is parsed when it is first asked for: the first frame needs forty of a thousand.

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";
import englishEngine from "../../../locales/en/engine.ftl?raw";
import englishHistory from "../../../locales/en/history.ftl?raw";
import englishTools from "../../../locales/en/tools.ftl?raw";
import englishWindow from "../../../locales/en/window.ftl?raw";
import chineseEngine from "../../../locales/zh/engine.ftl?raw";
import chineseHistory from "../../../locales/zh/history.ftl?raw";
import chineseTools from "../../../locales/zh/tools.ftl?raw";
import chineseWindow from "../../../locales/zh/window.ftl?raw";

export type Language = "en" | "zh";
export type Variables = Record<string, FluentVariable>;

export interface Catalogue {
  locale: string;
  /** Null if there is no such message. */
  format(id: string, variables?: Variables): string | null;
  /** A message that shows an id has other words for the window. */
  formatProblem(id: string, variables?: Variables): string | null;
  /** A hint that names a terminal command has other words for the window. */
  formatHint(id: string, variables?: Variables): string | null;
}

type Message = ReturnType<FluentBundle["getMessage"]>;

const LANGUAGES = {
  en: { locale: "en", files: [englishWindow, englishHistory, englishEngine, englishTools] },
  zh: { locale: "zh-CN", files: [chineseWindow, chineseHistory, chineseEngine, chineseTools] },
};

export function openCatalogue(language: Language): Catalogue {
  const { locale, files } = LANGUAGES[language];
  const bundle = new FluentBundle(locale, { useIsolating: false });

  function message(id: string): Message {
    if (!bundle.hasMessage(id)) bundle.addResource(new FluentResource(sourceOf(id, files)));
    return bundle.getMessage(id);
  }

  function fill(pattern: NonNullable<Message>["value"] | undefined, variables?: Variables): string | null {
    // Given a list for its errors, Fluent writes a missing variable's name instead of throwing.
    return pattern ? bundle.formatPattern(pattern, variables, []) : null;
  }

  return {
    locale,
    format: (id, variables) => fill(message(id)?.value, variables),
    formatProblem: (id, variables) => fill(message(id)?.attributes.plain ?? message(id)?.value, variables),
    formatHint: (id, variables) => fill(message(id)?.attributes.window ?? message(id)?.attributes.hint, variables),
  };
}

export function hasMessage(id: string): boolean {
  return sourceOf(id, LANGUAGES.en.files) !== "";
}

/** From the message's id to the next one's, or empty. */
function sourceOf(id: string, files: string[]): string {
  for (const file of files) {
    const start = file.indexOf(`\n${id} =`) + 1;
    if (start === 0) continue;
    const length = file.slice(start).search(/\n[a-z]/);
    return file.slice(start, length === -1 ? undefined : start + length);
  }
  return "";
}
