import type { ReactNode } from "react";
import { HealthIcon } from "../common/HealthIcon";
import type { ServiceState } from "./serviceStates";

export function StateLine({ state: { health, text } }: { state: ServiceState }): ReactNode {
  return (
    <p className="state-line">
      <HealthIcon health={health} />
      {text}
    </p>
  );
}
