// A model's form as it is typed, and as the host takes it.
import type { ModelForm } from "../bindings/ModelForm";
import type { Preset } from "../bindings/Preset";
import type { Settings } from "../bindings/Settings";
import { deriveEntry, freeEntry } from "./entries";
import { amountOf, isWithin, type Range, wholeNumber } from "./ranges";

export interface ModelFields extends Pick<ModelForm, "protocol" | "dialect" | "url" | "name" | "tools"> {
  /** Null for a model that is not saved yet. */
  entry: string | null;
  key: string;
  context: string;
  timeout: string;
  inputPrice: string;
  outputPrice: string;
}

const CONTEXT_TOKENS: Range = { least: 1, most: 999_999_999 };

export const TIMEOUT_SECONDS: Range = { least: 1, most: 86_400 };
export const USUAL_TIMEOUT = 120;

export const NEW_MODEL: ModelFields = {
  entry: null,
  protocol: "chat",
  dialect: null,
  url: "",
  name: "",
  key: "",
  tools: "auto",
  context: "",
  timeout: "",
  inputPrice: "",
  outputPrice: "",
};

export function fieldsOfEntry({ models }: Settings, entry: string): ModelFields {
  const model = models[entry];
  if (!model) return NEW_MODEL;
  const { protocol, dialect, url, name, tools, context_tokens, timeout_seconds, price } = model;
  const timeout = timeout_seconds === USUAL_TIMEOUT ? "" : String(timeout_seconds);
  const prices = { inputPrice: String(price?.input ?? ""), outputPrice: String(price?.output ?? "") };
  return {
    entry,
    protocol,
    dialect,
    url,
    name,
    tools,
    key: "",
    context: String(context_tokens ?? ""),
    timeout,
    ...prices,
  };
}

/** Starts afresh, so that a key typed for one provider is never sent to another. */
export function fieldsOfPreset({ id, protocol, url }: Preset): ModelFields {
  return { ...NEW_MODEL, dialect: id, protocol, url };
}

export function isContextValid({ context }: ModelFields): boolean {
  return context.trim() === "" || isWithin(context, CONTEXT_TOKENS);
}

export function isTimeoutValid({ timeout }: ModelFields): boolean {
  return timeout.trim() === "" || isWithin(timeout, TIMEOUT_SECONDS);
}

export function areNumbersValid(fields: ModelFields): boolean {
  const isPriceValid = amountOf(fields.inputPrice) >= 0 && amountOf(fields.outputPrice) >= 0;
  return isContextValid(fields) && isTimeoutValid(fields) && isPriceValid;
}

export function isUnsaved(fields: ModelFields, settings: Settings): boolean {
  // Choosing a provider fills in its address, which is no loss.
  if (fields.entry === null) return Boolean(fields.name || fields.key || (fields.dialect === null && fields.url));
  const saved = fieldsOfEntry(settings, fields.entry);
  return JSON.stringify(formOf(fields, settings)) !== JSON.stringify(formOf(saved, settings));
}

export function formOf(fields: ModelFields, settings: Settings): ModelForm {
  const { protocol, dialect, tools } = fields;
  const url = fields.url.trim();
  const [input, output] = [amountOf(fields.inputPrice), amountOf(fields.outputPrice)];
  return {
    entry: fields.entry ?? (dialect ? freeEntry(dialect, settings) : deriveEntry(url, settings)),
    protocol,
    dialect,
    url,
    name: fields.name.trim(),
    tools,
    context_tokens: (isContextValid(fields) && wholeNumber(fields.context)) || null,
    key: fields.key.trim() || null,
    ...(isWithin(fields.timeout, TIMEOUT_SECONDS) && { timeout_seconds: wholeNumber(fields.timeout) }),
    ...((input || output) && { price: { input, output } }),
  };
}
