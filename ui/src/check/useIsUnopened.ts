import { use, useMemo } from "react";
import { siteOf } from "../common/names";
import { useAppState } from "../state/context";
import { currentThread, isDraftTurn } from "../state/selectors";
import { ChecksContext, useClaim } from "./context";

/** Whether a link leads to nothing that was read, or has something added to an address that was. */
export function useIsUnopened(url: string, sentence: number | undefined): boolean {
  const { turn } = use(ChecksContext);
  const check = useClaim(sentence)?.check;
  const sources = useAppState((state) => currentThread(state).sources);
  // A draft's links are the user's own.
  const isDraft = useAppState((state) => isDraftTurn(state, turn));
  return useMemo(() => {
    const isFlagged = check?.differences.some(({ flag, claim }) => flag === "unopened_link" && claim === url) ?? false;
    return isFlagged || (!isDraft && !sources.some((source) => source.url !== null && leadsTo(url, source.url)));
  }, [url, check, sources, isDraft]);
}

/** As in the engine, a link may leave out a fragment or a tracking parameter, but not add or change one. */
function leadsTo(link: string, opened: string): boolean {
  const site = siteOf(link);
  if (site === null || site !== siteOf(opened)) return false;
  const [own, known] = [new URL(link), new URL(opened)];
  const page = ({ port, pathname }: URL): string => `${port}${pathname.replace(/\/$/, "")}`;
  return (
    page(own) === page(known) &&
    ["", known.hash].includes(own.hash) &&
    [...own.searchParams].every(([name, value]) => known.searchParams.getAll(name).includes(value))
  );
}
