import { useEffect, useState } from "react";
import type { Problem } from "../bindings/Problem";
import { toProblem } from "../host/host";

export interface Reply<T> {
  value: T | null;
  problem: Problem | null;
  /** False while the reply is to an earlier request, or there is none yet. */
  isCurrent: boolean;
}

/** Asks whenever `request` changes identity. The last reply stays meanwhile, and one that is overtaken is dropped. */
export function useReply<T>(request: () => Promise<T>): Reply<T> {
  const [reply, setReply] = useState<{ to: typeof request; value?: T; problem?: Problem } | null>(null);

  useEffect(() => {
    let wanted = true;
    request().then(
      (value) => wanted && setReply({ to: request, value }),
      (thrown) => wanted && setReply({ to: request, problem: toProblem(thrown) }),
    );
    return () => {
      wanted = false;
    };
  }, [request]);

  return { value: reply?.value ?? null, problem: reply?.problem ?? null, isCurrent: reply?.to === request };
}
