// What the window knows about search providers beyond what the engine reports.
import type { Provider } from "../bindings/Provider";
import type { ProviderView } from "../bindings/ProviderView";
import type { SettingsView } from "../bindings/SettingsView";
import type { Words } from "../words/words";

/** Where each provider that takes a key issues one. */
export const KEY_PAGES: Record<Provider, string | null> = {
  searxng: null,
  brave: "https://brave.com/search/api/",
  metaso: "https://metaso.cn/search-api",
  bocha: "https://open.bochaai.com",
  tavily: "https://tavily.com",
  duckduckgo: null,
  bing: null,
  baidu: null,
  wikipedia: null,
};

export function isProvider(name: string): name is Provider {
  return Object.hasOwn(KEY_PAGES, name);
}

export function providerName(provider: Provider, { t }: Words): string {
  return t(`provider-${provider}`);
}

/** What a provider must still be given, whether it is on or off. */
export function lackOf({ provider, key }: ProviderView, { settings, keys }: SettingsView): "address" | "key" | null {
  if (provider === "searxng" && !settings.services[provider]?.url) return "address";
  const state = keys[provider]?.state;
  return key === "required" && state !== "saved" && state !== "environment" ? "key" : null;
}

export function readyProviders({ providers }: SettingsView): Provider[] {
  return providers.filter(({ is_ready }) => is_ready).map(({ provider }) => provider);
}
