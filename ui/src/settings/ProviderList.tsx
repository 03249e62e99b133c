import { type ReactNode, useId } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Intro } from "./Intro";
import { ProviderRow } from "./ProviderRow";
import { useAttempt } from "./useAttempt";

/** A switch or a move is saved at once, and the list shows what is saved. */
export function ProviderList({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const { outcome, run } = useAttempt();
  const heading = useId();
  const order = view.providers.filter(({ is_on }) => is_on).map(({ provider }) => provider);

  function save(providers: string[]): void {
    // A second change would be made on top of an order that is about to be replaced.
    if (outcome?.state === "busy") return;
    void run(t("saving"), async () => {
      adoptSettings(await host.saveProviders(providers));
      return t("saved");
    });
  }

  const without = (provider: string): string[] => order.filter((other) => other !== provider);

  function mover(provider: string, step: -1 | 1): (() => void) | undefined {
    const place = order.indexOf(provider) + step;
    if (!order.includes(provider) || place < 0 || place >= order.length) return undefined;
    const others = without(provider);
    return () => save([...others.slice(0, place), provider, ...others.slice(place)]);
  }

  return (
    <section className="service-fields" aria-labelledby={heading}>
      <Intro title={t("providers")} titleId={heading}>
        {t("providers-intro")}
      </Intro>
      {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
      <ol className="boxed-list">
        {view.providers.map((row) => (
          <ProviderRow
            key={row.provider}
            row={row}
            view={view}
            onSwitch={() => save(row.is_on ? without(row.provider) : [...order, row.provider])}
            onUp={mover(row.provider, -1)}
            onDown={mover(row.provider, 1)}
          />
        ))}
      </ol>
      <p className="field-help">{t("providers-others")}</p>
    </section>
  );
}
