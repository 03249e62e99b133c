import { act, screen } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { Problem } from "../src/bindings/Problem";
import type { PythonView } from "../src/bindings/PythonView";
import { settingsView } from "./support/fixtures";
import { untilCancelled } from "./support/host";
import { openSettings, openTurn, type Window } from "./support/window";

const READY: PythonView = {
  engine: "Podman",
  problem: null,
  is_installed: true,
  libraries: ["numpy", "pandas"],
  download_bytes: 310e6,
};
const ABSENT: PythonView = {
  ...READY,
  problem: { code: "python_not_installed", params: { engine: "Podman" } },
  is_installed: false,
  libraries: [],
};
const NO_SANDBOX: Problem = { code: "python_no_sandbox", params: { detail: "none answers" } };
const field = screen.getByTestId;

async function openTab(python: PythonView): Promise<Window> {
  const window = await openSettings();
  window.host.readPython.mockResolvedValue(python);
  await window.user.click(field("settings-calculate-tab"));
  return window;
}

describe("Wolfram|Alpha", () => {
  it("tests the AppID that is typed, saves it, and then tests the saved one", async () => {
    const { host, user } = await openTab(READY);
    expect(field("wolfram-test")).toBeDisabled();
    await user.type(field("wolfram-key"), " DEMO ");
    host.testWolfram.mockRejectedValueOnce({ code: "wolfram_key_rejected" }).mockResolvedValue();
    await user.click(field("wolfram-test"));
    expect(field("wolfram-result")).toHaveTextContent("rejected the AppID");

    host.saveKey.mockResolvedValue(settingsView({}, { keys: { wolfram: { state: "saved" } } }));
    await user.click(field("wolfram-save"));
    expect(host.saveKey).toHaveBeenCalledWith("wolfram", "DEMO");
    expect(field("wolfram-key")).toHaveValue("");
    await user.click(field("wolfram-test"));
    expect(host.testWolfram.mock.calls).toEqual([["DEMO"], [null]]);
    expect(field("wolfram-result")).toHaveAttribute("data-state", "ok");
  });

  it("links to where an AppID is issued", async () => {
    const { host, user } = await openTab(READY);
    await user.click(screen.getByRole("link", { name: /Get an AppID/ }));
    expect(host.openLink).toHaveBeenCalledWith("https://developer.wolframalpha.com");
  });
});

describe("Python", () => {
  it("says how to get a sandbox, and looks again on request", async () => {
    const { host, user } = await openTab({ ...ABSENT, engine: null, problem: NO_SANDBOX });
    expect(field("python")).toHaveTextContent("Install and start Docker or Podman");
    expect(screen.queryByTestId("python-setup")).toBeNull();
    host.readPython.mockResolvedValue(ABSENT);
    await user.click(field("python-look"));
    expect(field("python")).toHaveTextContent(/Podman was found.*about 310 MB/);
  });

  it("counts a build's steps, cancels, and sets up at the next try", async () => {
    const { host, user } = await openTab(ABSENT);
    host.setupPart.mockReturnValueOnce(untilCancelled(host)).mockResolvedValue(settingsView());
    await user.click(field("python-setup"));
    act(() => host.progress({ part: "python", stage: "building", progress: { done: 2, total: 5 } }));
    expect(field("python")).toHaveTextContent("Building the container image: step 2 of 5");
    await user.click(field("cancel-setup"));
    expect(host.cancelSetup).toHaveBeenCalledWith("python");
    host.readPython.mockResolvedValue(READY);
    await user.click(field("python-setup"));
    expect(field("python")).toHaveTextContent(/Code runs in Podman.*numpy, pandas/);
    expect(screen.queryByTestId("python-setup")).toBeNull();
  });

  it("offers the libraries when only the system's Python runs", async () => {
    await openTab({ ...ABSENT, engine: "bubblewrap", problem: null });
    expect(field("python")).toHaveTextContent(/Code runs in bubblewrap.*Only Python’s standard library/);
    expect(field("python-setup")).toBeEnabled();
  });

  it("is removed once that is confirmed", async () => {
    const { host, user } = await openTab(READY);
    host.removePart.mockResolvedValue(settingsView());
    host.readPython.mockResolvedValue(ABSENT);
    await user.click(field("python-remove"));
    await user.click(field("confirm"));
    expect(field("python")).toHaveAttribute("data-state", "absent");
  });

  it("saves only whole limits, and tries the sandbox again when the engine changes", async () => {
    const { host, user } = await openTab(READY);
    host.savePython.mockImplementation(async (python) => settingsView({ python }));
    await user.type(field("python-seconds"), ".5");
    expect(field("python-save")).toBeDisabled();
    await user.keyboard("{Backspace}{Backspace}0");
    await user.click(field("python-engine-off"));
    await user.click(field("python-advanced"));
    await user.type(field("python-image"), "python:3 ");
    await user.click(field("python-save"));
    const form = { engine: "off", timeout_seconds: 300, memory_megabytes: 1024, image: "python:3" };
    expect(host.savePython).toHaveBeenCalledWith(form);
    expect(host.readPython).toHaveBeenCalledTimes(2);
    expect(field("python")).toHaveTextContent("Off. No code is run.");
  });
});

it.each<Problem>([
  { code: "wolfram_key_missing" },
  { code: "key_for_other_address", params: { name: "wolfram", origin: "https://example.org" } },
  NO_SANDBOX,
  { code: "code_out_of_memory", params: { megabytes: 1024 } },
])("is where $code leads", async (error) => {
  const { user } = await openTurn({ status: "failed", error });
  await user.click(screen.getByRole("button", { name: "Calculation settings" }));
  expect(field("settings-calculate-tab")).toHaveAttribute("aria-selected", "true");
});
