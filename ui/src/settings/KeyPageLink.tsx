import type { ReactNode } from "react";
import { ExternalLink } from "../common/ExternalLink";
import { siteOf } from "../common/names";
import { useWords } from "../words/words";

export function KeyPageLink({ url }: { url: string }): ReactNode {
  const { t } = useWords();
  return <ExternalLink url={url}>{t("service-get-key", { site: siteOf(url) ?? url })}</ExternalLink>;
}
