import { type ReactNode, useEffect, useMemo } from "react";
import { createWords, type Language, WordsContext } from "../words/words";

export interface AppearanceProps {
  /** The system's. */
  language: Language;
}

export function Appearance({ language, children }: AppearanceProps & { children: ReactNode }): ReactNode {
  const words = useMemo(() => createWords(language), [language]);
  useEffect(() => {
    document.documentElement.lang = words.locale;
  }, [words]);
  return <WordsContext value={words}>{children}</WordsContext>;
}
