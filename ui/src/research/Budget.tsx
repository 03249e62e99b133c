import { type ReactNode, useEffect, useState } from "react";
import type { Plan } from "../bindings/Plan";
import type { Turn } from "../bindings/Turn";
import { useWords } from "../words/words";

/** The time and tokens that a running research has spent. */
export function Budget({ turn, plan }: { turn: Turn; plan: Plan }): ReactNode {
  const { t, duration } = useWords();
  const ms = useClock(turn.ms);
  const tokens = turn.usage.input_tokens + turn.usage.output_tokens;
  return (
    <div className="budget" data-testid="budget">
      <label>
        {t("budget-time", { used: duration(ms), minutes: plan.minutes })}
        <progress value={ms} max={plan.minutes * 60_000} />
      </label>
      {tokens > 0 && (
        <label>
          {t("budget-tokens", { used: tokens, tokens: plan.tokens })}
          <progress value={tokens} max={plan.tokens} />
        </label>
      )}
    </div>
  );
}

/** A turn's time is that of its latest item, so it is counted on from there. */
function useClock(recorded: number): number {
  const [tick, setTick] = useState({ recorded, more: 0 });
  useEffect(() => {
    const since = performance.now();
    const timer = setInterval(() => setTick({ recorded, more: performance.now() - since }), 1000);
    return () => clearInterval(timer);
  }, [recorded]);
  const ms = recorded + (tick.recorded === recorded ? tick.more : 0);
  return Math.max(Math.round(ms / 1000), 1) * 1000;
}
