import { useAppState } from "../state/context";

/** A long job mostly reads. This share of its tokens is taken to be written. */
const WRITTEN = 0.1;

interface Costs {
  money(millionths: number): string;
  /** What the chosen model would charge for this many tokens, or null if it has no price. */
  estimate(tokens: number): string | null;
}

export function useCosts(): Costs {
  const settings = useAppState((state) => state.settings?.settings);
  const price = settings?.models[settings.model]?.price;

  function money(millionths: number): string {
    const amount = millionths / 1e6;
    return `${settings?.spending.currency ?? ""}${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
  }

  return {
    money,
    estimate: (tokens) =>
      price && tokens > 0 ? money(tokens * (price.input * (1 - WRITTEN) + price.output * WRITTEN)) : null,
  };
}
