import { type ReactNode, useLayoutEffect, useMemo } from "react";
import type { InterfaceSettings } from "../bindings/InterfaceSettings";
import { useAppState } from "../state/context";
import type { Language } from "../words/catalogue";
import { createWords, WordsContext } from "../words/words";
import { IsDarkContext, useSystemIsDark } from "./theme";

export interface AppearanceProps {
  /** The system's. */
  language: Language;
  /** Stands in until the settings are read, so that the first frame is already right. */
  atStart?: InterfaceSettings;
}

/** Gives the window the language and the theme that the user chose. The host does the zooming. */
export function Appearance({ language, atStart, children }: AppearanceProps & { children: ReactNode }): ReactNode {
  const chosenLanguage = useAppState(({ settings }) => (settings?.settings.interface ?? atStart)?.language ?? "system");
  const theme = useAppState(({ settings }) => (settings?.settings.interface ?? atStart)?.theme ?? "system");
  const systemIsDark = useSystemIsDark();
  const isDark = theme === "system" ? systemIsDark : theme === "dark";
  const spoken = chosenLanguage === "system" ? language : chosenLanguage;
  const words = useMemo(() => createWords(spoken), [spoken]);

  // This comes before the frame is painted, and before a chart's effect reads the colours.
  useLayoutEffect(() => {
    document.documentElement.lang = words.locale;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  }, [words, isDark]);

  return (
    <WordsContext value={words}>
      <IsDarkContext value={isDark}>{children}</IsDarkContext>
    </WordsContext>
  );
}
