import { useCallback } from "react";
import type { Excerpt } from "../bindings/Excerpt";
import type { Problem } from "../bindings/Problem";
import type { SnapshotView } from "../bindings/SnapshotView";
import { useReply } from "../common/useReply";
import { useHost } from "../state/context";
import type { EvidenceRequest } from "../state/store";

/** Null while it loads, or with no excerpt. One source's text is never shown under another's number. */
export function useSnapshot(request: EvidenceRequest, excerpt: Excerpt | null): SnapshotView | Problem | null {
  const host = useHost();
  // Events bring fresh copies of an unchanged excerpt, and loading it again would lose the reader's place.
  const wanted = JSON.stringify(excerpt);
  const open = useCallback(async () => {
    const excerpt: Excerpt | null = JSON.parse(wanted);
    return excerpt && host.openSnapshot(request.session, excerpt.snapshot, excerpt.spans);
  }, [host, request, wanted]);
  const { value, problem, isCurrent } = useReply(open);
  return isCurrent ? (value ?? problem) : null;
}
