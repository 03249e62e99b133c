// What the window knows about search providers beyond what the engine reports.
import type { ProviderView } from "../bindings/ProviderView";
import type { SettingsView } from "../bindings/SettingsView";
import { hasMessage } from "../words/catalogue";
import type { Words } from "../words/words";

/** This works before the settings are read, since every provider has its name in the catalogue. */
export function isProvider(name: string): boolean {
  return hasMessage(`provider-${name}`);
}

export function providerName(provider: string, { t }: Words): string {
  return t(`provider-${provider}`);
}

/** What a provider must still be given, whether it is on or off. */
export function lackOf({ provider, key }: ProviderView, { settings, keys }: SettingsView): "address" | "key" | null {
  if (provider === "searxng" && !settings.services[provider]?.url) return "address";
  const state = keys[provider]?.state;
  return key === "required" && state !== "saved" && state !== "environment" ? "key" : null;
}

export function readyProviders({ providers }: SettingsView): string[] {
  return providers.filter(({ is_ready, is_catalogue }) => is_ready && !is_catalogue).map(({ provider }) => provider);
}
