import { type ReactNode, useId } from "react";
import type { ProviderView } from "../bindings/ProviderView";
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
  const names = (rows: ProviderView[]): string[] => rows.map(({ provider }) => provider);
  const [web, catalogues] = [false, true].map((kind) => view.providers.filter((row) => row.is_catalogue === kind));
  const order = names(view.providers.filter(({ is_on }) => is_on));
  const movable = names(view.providers.filter(({ is_on, is_catalogue }) => is_on && !is_catalogue));
  const isOwnOnly = order.join() === "searxng" && view.providers[0]?.is_ready;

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
    if (!movable.includes(provider) || place < 0 || place >= movable.length) return undefined;
    const others = without(provider);
    return () => save([...others.slice(0, place), provider, ...others.slice(place)]);
  }

  const rowOf = (row: ProviderView): ReactNode => (
    <ProviderRow
      key={row.provider}
      row={row}
      view={view}
      onSwitch={() => save(row.is_on ? without(row.provider) : [...order, row.provider])}
      onUp={mover(row.provider, -1)}
      onDown={mover(row.provider, 1)}
    />
  );

  return (
    <section className="service-fields" aria-labelledby={heading}>
      <Intro title={t("providers")} titleId={heading}>
        {t("providers-intro")}
      </Intro>
      {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
      {isOwnOnly && (
        <div className="service-subhead">
          <p className="field-help">{t("providers-own-only")}</p>
          <button
            type="button"
            className="button"
            data-testid="providers-add-public"
            onClick={() => save(names(view.providers))}
          >
            {t("providers-add-public")}
          </button>
        </div>
      )}
      <ol className="boxed-list">{web?.map(rowOf)}</ol>
      <h4>{t("providers-others")}</h4>
      <ul className="boxed-list">{catalogues?.map(rowOf)}</ul>
    </section>
  );
}
