import type { ReactNode } from "react";
import { providerName } from "../settings/providers";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

/** Says who may see a query, before any is sent. */
export function SearchNotice({ providers }: { providers: string[] }): ReactNode {
  const words = useWords();
  const { t, locale } = words;
  const { showSettings } = useActions();
  if (providers.length === 0) return <span data-testid="search-notice">{t("welcome-search-off")}</span>;

  const services = new Intl.ListFormat(locale).format(providers.map((provider) => providerName(provider, words)));
  return (
    <span data-testid="search-notice">
      {t("welcome-search-on", { services })}{" "}
      <button type="button" className="link" onClick={() => showSettings("search")}>
        {t("welcome-change-search")}
      </button>
    </span>
  );
}
