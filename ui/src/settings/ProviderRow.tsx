import { ArrowDown, ArrowUp, KeyRound } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { ProviderView } from "../bindings/ProviderView";
import type { SettingsView } from "../bindings/SettingsView";
import { IconButton } from "../common/IconButton";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { OutcomeView } from "./OutcomeView";
import { ProviderKeyForm } from "./ProviderKeyForm";
import { lackOf, providerName } from "./providers";
import { useAttempt } from "./useAttempt";
import { useSpot } from "./useSpot";

interface Props {
  row: ProviderView;
  view: SettingsView;
  onSwitch(): void;
  /** Undefined where the row cannot move that way. */
  onUp: (() => void) | undefined;
  onDown: (() => void) | undefined;
}

export function ProviderRow({ row, view, onSwitch, onUp, onDown }: Props): ReactNode {
  const words = useWords();
  const { t, describeProblem } = words;
  const host = useHost();
  const { readSettings } = useActions();
  const attempt = useAttempt();
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const [typedKey, setTypedKey] = useState("");
  const { provider } = row;
  const spot = useSpot<HTMLLIElement>(provider, () => setOpen(true));
  const name = providerName(provider, words);
  const lack = lackOf(row, view);
  const state = !row.is_on ? "off" : !row.is_ready ? (lack ?? "key") : row.resting ? "resting" : "ready";
  const key = typedKey.trim() || null;
  // SearXNG's login belongs with its address, in its own form.
  const takesKey = row.key !== "never" && provider !== "searxng";

  const test = (): Promise<void> =>
    attempt.run(t("testing"), async () => {
      // A test can begin or end a rest.
      const count = await host.testProvider(provider, key).finally(readSettings);
      return t("service-works", { name, count });
    });

  function toggleKeyForm(): void {
    // A key out of sight must not be the one that is tested.
    setTypedKey("");
    attempt.clear();
    setOpen(!isOpen);
  }

  return (
    <li className="provider" ref={spot} data-testid="provider" data-provider={provider} data-state={state}>
      <div className="provider-line">
        <button
          type="button"
          id={id}
          className="switch"
          role="switch"
          aria-checked={row.is_on}
          aria-describedby={`${id}-state ${id}-about`}
          data-testid="provider-switch"
          onClick={onSwitch}
        />
        <div className="provider-text">
          <label htmlFor={id}>{name}</label>
          <span className="provider-state" id={`${id}-state`}>
            {t("service-state", { state })}
          </span>
          <p className="field-help" id={`${id}-about`}>
            {t(`service-about-${provider}`)}
          </p>
          {state === "resting" && row.resting && <p className="field-help">{describeProblem(row.resting)}</p>}
        </div>
        {takesKey && (
          <button
            type="button"
            className="button quiet"
            aria-label={t("service-key", { name })}
            aria-expanded={isOpen}
            onClick={toggleKeyForm}
          >
            <KeyRound />
            {t("service-key-open")}
          </button>
        )}
        <button
          type="button"
          className="button quiet"
          aria-label={t("service-test", { name })}
          disabled={lack !== null && key === null}
          onClick={test}
        >
          {t("test")}
        </button>
        {/* Not `disabled`, which would drop the focus when the row reaches an end. */}
        {!row.is_catalogue && (
          <>
            <IconButton
              icon={ArrowUp}
              label={t("service-up", { name })}
              aria-disabled={!onUp}
              data-testid="provider-up"
              onClick={onUp}
            />
            <IconButton
              icon={ArrowDown}
              label={t("service-down", { name })}
              aria-disabled={!onDown}
              data-testid="provider-down"
              onClick={onDown}
            />
          </>
        )}
      </div>
      {isOpen && (
        <ProviderKeyForm
          provider={provider}
          page={row.key_page}
          state={view.keys[provider]}
          value={typedKey}
          attempt={attempt}
          onChange={setTypedKey}
        />
      )}
      <OutcomeView outcome={attempt.outcome} testId="provider-result" />
    </li>
  );
}
