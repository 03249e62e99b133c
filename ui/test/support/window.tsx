import { act, render, screen } from "@testing-library/react";
import userEvent, { type UserEvent } from "@testing-library/user-event";
import { App } from "../../src/App";
import type { SettingsView } from "../../src/bindings/SettingsView";
import type { Source } from "../../src/bindings/Source";
import type { Turn } from "../../src/bindings/Turn";
import { afterFirstFrame } from "../../src/deferred/afterFirstFrame";
// Compiling these takes seconds, which no test should spend waiting for an element.
import "../../src/deferred/parts";
import type { SettingsTab } from "../../src/state/store";
import type { Language } from "../../src/words/catalogue";
import { session, settingsView, turn } from "./fixtures";
import { type ScriptedHost, scriptedHost } from "./host";

export interface Window {
  host: ScriptedHost;
  user: UserEvent;
}

export async function openWindow(host = scriptedHost(), language: Language = "en"): Promise<Window> {
  const user = userEvent.setup();
  await act(async () => render(<App host={host} language={language} />));
  await act(afterFirstFrame);
  await screen.findByTestId("backup-menu");
  // What has just been drawn asks the host for more.
  await act(async () => {});
  return { host, user };
}

/** Opens the window on session "a", which has this one turn. */
export async function openTurn(changes: Partial<Turn>, sources: Source[] = []): Promise<Window> {
  const window = await openWindow(scriptedHost([session("a", [turn(changes)], sources)]));
  await window.user.click(screen.getByTestId("session"));
  await screen.findByTestId("turn");
  return window;
}

export async function openSettings(view: SettingsView = settingsView(), host = scriptedHost()): Promise<Window> {
  host.readSettings.mockResolvedValue(view);
  const window = await openWindow(host);
  await window.user.click(screen.getByTestId("open-settings"));
  await screen.findByTestId("settings-model-tab");
  return window;
}

export async function openPage(tab: SettingsTab, view?: SettingsView, host?: ScriptedHost): Promise<Window> {
  const window = await openSettings(view, host);
  await window.user.click(screen.getByTestId(`settings-${tab}-tab`));
  return window;
}
