import type { ReactNode } from "react";
import type { LibraryDocument } from "../bindings/LibraryDocument";
import { useWords } from "../words/words";
import { Retracted } from "./Retracted";

/** A document's authors, year and length. A long list of authors gives way to the rest. */
export function Byline({ document: { author, published, pages, work } }: { document: LibraryDocument }): ReactNode {
  const { t } = useWords();
  return (
    <span className="byline">
      {author && (
        <span className="truncate" title={author}>
          {author}
        </span>
      )}
      {published && <span>{published.slice(0, 4)}</span>}
      {pages > 0 && <span>{t("library-pages", { count: pages })}</span>}
      <Retracted work={work} />
    </span>
  );
}
