import { use, useMemo } from "react";
import { siteOf } from "../common/names";
import { useAppState } from "../state/context";
import { currentThread, isDraftTurn } from "../state/selectors";
import { ChecksContext, useClaim } from "./context";

/** The same as the engine's. */
const FIRST_HEADING = 1_000_000;

/**
 * Whether a link leads to nothing that was read. Its sentence's check says so. In a heading, a table's head and a
 * sentence that is still streaming, no check covers links, and so it must lead to one of the session's sources.
 */
export function useIsUnopened(url: string, sentence: number | undefined): boolean {
  const { turn } = use(ChecksContext);
  const check = useClaim(sentence)?.check;
  const sources = useAppState((state) => currentThread(state).sources);
  // A draft's links are the user's own.
  const isDraft = useAppState((state) => isDraftTurn(state, turn));
  return useMemo(() => {
    if (check && check.index < FIRST_HEADING)
      return check.differences.some(({ flag, claim }) => flag === "unopened_link" && claim === url);
    const page = pageOf(url);
    return !isDraft && (page === null || !sources.some((source) => pageOf(source.url) === page));
  }, [url, check, sources, isDraft]);
}

/** What is the same for each address of one page, whatever its fragment. */
function pageOf(url: string | null): string | null {
  const site = siteOf(url);
  if (url === null || site === null) return null;
  const { port, pathname, search } = new URL(url);
  return `${site}:${port}${pathname.replace(/\/$/, "")}${search}`;
}
