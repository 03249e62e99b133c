import { useEffect, useMemo, useState } from "react";
import type { Excerpt } from "../bindings/Excerpt";
import type { Problem } from "../bindings/Problem";
import type { SnapshotView } from "../bindings/SnapshotView";
import { toProblem } from "../host/host";
import { useHost } from "../state/context";
import type { EvidenceRequest } from "../state/store";

/** Null while it loads, or with no excerpt. One source's text is never shown under another's number. */
export function useSnapshot(request: EvidenceRequest, excerpt: Excerpt | null): SnapshotView | Problem | null {
  const host = useHost();
  // Events bring fresh copies of an unchanged excerpt, and loading it again would lose the reader's place.
  const value = JSON.stringify(excerpt);
  const query = useMemo(() => ({ request, excerpt: JSON.parse(value) as Excerpt | null }), [request, value]);
  const [loaded, setLoaded] = useState<{ query: typeof query; outcome: SnapshotView | Problem } | null>(null);

  useEffect(() => {
    if (!query.excerpt) return;
    let wanted = true;
    void host
      .openSnapshot(query.request.session, query.excerpt.snapshot, query.excerpt.spans)
      .catch(toProblem)
      .then((outcome) => wanted && setLoaded({ query, outcome }));
    return () => {
      wanted = false;
    };
  }, [host, query]);

  return loaded?.query === query ? loaded.outcome : null;
}
