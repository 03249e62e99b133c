import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { LibraryDocument } from "../bindings/LibraryDocument";
import type { LibraryView } from "../bindings/LibraryView";
import type { Order } from "../bindings/Order";
import { IconButton } from "../common/IconButton";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";

const PAGE_SIZE = 10;

interface Props {
  filter: string;
  onlyUnread: boolean;
  order?: Order;
  revision: LibraryView;
  row(document: LibraryDocument): ReactNode;
}

export function PagedList({ filter, onlyUnread, order, revision, row }: Props): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const project = useAppState((state) => state.project);
  const [place, setPlace] = useState({ filter, offset: 0 });
  const offset = place.filter === filter ? place.offset : 0;
  const request = useCallback(
    async () => ({
      ...(await host.listLibrary({ filter, only_unread: onlyUnread, offset, limit: PAGE_SIZE, order }, project)),
      offset,
    }),
    [host, filter, onlyUnread, offset, order, project, revision],
  );
  const { value: listed, problem, isCurrent } = useReply(request);
  if (problem) return <ProblemCard problem={problem} offerFix={false} />;
  if (!listed) return <Spinner label={t("loading")} />;

  const { documents, total } = listed;
  const lastOffset = Math.max(Math.ceil(total / PAGE_SIZE) - 1, 0) * PAGE_SIZE;
  const go = (to: number): void => setPlace({ filter, offset: Math.min(Math.max(to, 0), lastOffset) });
  // The list has shrunk from under this page.
  if (isCurrent && offset > lastOffset) go(lastOffset);

  return (
    <>
      {total === 0 && filter && (
        <p className="muted" role="status">
          {t("library-no-match")}
        </p>
      )}
      <ul className="library-list">{documents.map(row)}</ul>
      {total > PAGE_SIZE && (
        <div className="library-pager">
          <span role="status">
            {t("library-position", { first: listed.offset + 1, last: listed.offset + documents.length, total })}
          </span>
          <IconButton
            icon={ChevronLeft}
            label={t("previous-page")}
            aria-disabled={offset === 0}
            onClick={() => go(offset - PAGE_SIZE)}
          />
          <IconButton
            icon={ChevronRight}
            label={t("next-page")}
            aria-disabled={offset >= lastOffset}
            onClick={() => go(offset + PAGE_SIZE)}
          />
        </div>
      )}
    </>
  );
}
