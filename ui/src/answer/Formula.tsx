import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { onDemand } from "../common/onDemand";

const useTypesetter = onDemand(() => import("./typeset"));

/** Shows its source until it has been typeset, and if it cannot be. */
export function Formula({ tex, display }: { tex: string; display: boolean }): ReactNode {
  const typesetter = useTypesetter();
  const target = useRef<HTMLSpanElement>(null);
  const [drawn, setDrawn] = useState(false);

  useLayoutEffect(() => {
    if (typesetter && target.current) setDrawn(typesetter.typeset(tex, target.current, display));
  }, [typesetter, tex, display]);

  return (
    <span className={display ? "formula formula-display" : "formula"}>
      <span ref={target} />
      {!drawn && <code>{tex}</code>}
    </span>
  );
}
