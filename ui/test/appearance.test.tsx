import { act, render, screen, waitFor } from "@testing-library/react";
import { afterEach, expect, it, vi } from "vitest";
import { App } from "../src/App";
import type { SettingsView } from "../src/bindings/SettingsView";
import { settingsView } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openPage, openWindow, type Window } from "./support/window";

const field = screen.getByTestId;
const root = document.documentElement;

afterEach(() => vi.unstubAllGlobals());

async function openGeneral(view?: SettingsView): Promise<Window> {
  const window = await openPage("general", view);
  window.host.saveInterface.mockImplementation(async (form) => settingsView({ interface: form }));
  return window;
}

it("starts as the shell says, and follows the settings once they are read", async () => {
  const host = scriptedHost();
  const read = later<SettingsView>();
  host.readSettings.mockReturnValue(read.promise);
  const atStart = { language: "zh", theme: "dark", zoom: 100 } as const;
  await act(async () => render(<App host={host} language="en" atStart={atStart} />));
  expect([root.lang, root.dataset.theme]).toEqual(["zh-CN", "dark"]);
  read.resolve(settingsView());
  await waitFor(() => expect([root.lang, root.dataset.theme]).toEqual(["en", "light"]));
});

it("follows the system's theme only while none is chosen", async () => {
  const system = Object.assign(new EventTarget(), { matches: false });
  vi.stubGlobal("matchMedia", () => system);
  const { user } = await openGeneral();
  system.matches = true;
  act(() => void system.dispatchEvent(new Event("change")));
  expect(root.dataset.theme).toBe("dark");
  await user.click(field("interface-theme-light"));
  expect(root.dataset.theme).toBe("light");
});

it("changes the language at once, and keeps what was typed", async () => {
  const { host, user } = await openWindow();
  host.saveInterface.mockImplementation(async (form) => settingsView({ interface: form }));
  await user.type(field("question"), "Tides?");
  await user.click(field("open-settings"));
  await user.click(await screen.findByTestId("settings-answers-tab"));
  await user.type(field("instructions"), "Brief");
  await user.click(field("settings-general-tab"));
  await user.click(screen.getByLabelText("简体中文"));
  expect(field("settings-general-tab")).toHaveTextContent("通用");
  expect(screen.getByLabelText("简体中文")).toHaveFocus();
  expect(field("instructions")).toHaveValue("Brief");
  expect(field("question")).toHaveValue("Tides?");
});

it("builds a choice on one that is still being saved", async () => {
  const { host, user } = await openGeneral(settingsView({ interface: { language: "en", theme: "light", zoom: 115 } }));
  expect(field("interface-zoom")).toHaveValue("115");
  host.saveInterface.mockReturnValueOnce(later<SettingsView>().promise);
  await user.click(field("interface-theme-dark"));
  await user.selectOptions(field("interface-zoom"), "150");
  expect(host.saveInterface).toHaveBeenLastCalledWith({ language: "en", theme: "dark", zoom: 150 });
});

it("goes back to what is saved when a choice cannot be", async () => {
  const { host, user } = await openGeneral();
  host.saveInterface.mockRejectedValue(new Error("The disk is full"));
  await user.click(field("interface-theme-dark"));
  await waitFor(() => expect(field("interface-theme")).toHaveAttribute("data-value", "system"));
  expect(field("problem")).toHaveTextContent("The disk is full");
});
