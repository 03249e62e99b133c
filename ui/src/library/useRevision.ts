import { useEffect, useRef, useState } from "react";
import type { LibraryView } from "../bindings/LibraryView";

const INDEXING_MS = 1500;

/** Follows the library, but slowly while it is indexed, since lists are read again whenever this changes. */
export function useRevision(library: LibraryView): LibraryView {
  const [revision, setRevision] = useState(library);
  const changed = useRef(0);

  useEffect(() => {
    const wait = library.indexing ? changed.current + INDEXING_MS - performance.now() : 0;
    const timer = setTimeout(
      () => {
        changed.current = performance.now();
        setRevision(library);
      },
      Math.max(wait, 0),
    );
    return () => clearTimeout(timer);
  }, [library]);

  return revision;
}
