import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { SettingsView } from "../src/bindings/SettingsView";
import { DEEPSEEK, provider, settingsView, withModel } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openPage, openSettings } from "./support/window";

const field = screen.getByTestId;

describe("a tab's mark", () => {
  const hosted = withModel("work", DEEPSEEK.url, "chat");
  const noKeychain = { code: "no_keychain", params: { detail: "", variable: "KEY" } } as const;
  const resting = { code: "timed_out", params: { host: "bing.com" } } as const;
  const own = withModel("own", "http://localhost:8080/v1", "small");

  it.each<[string, string, string, SettingsView]>([
    ["model", "absent", "No model", settingsView()],
    ["model", "broken", "chat needs a key", settingsView(hosted, { keys: { work: { state: "missing" } } })],
    ["model", "ok", "chat writes", settingsView(hosted, { keys: { work: { state: "saved" } } })],
    ["model", "ok", "small writes", settingsView(own, { keys: { own: { state: "unusable", problem: noKeychain } } })],
    ["search", "broken", "paused", settingsView({}, { providers: [provider("bing", { resting })] })],
    ["calculate", "ok", "is set up", settingsView({}, { keys: { wolfram: { state: "saved" } } })],
  ])("of %s is %s: %s", async (tab, health, words, view) => {
    await openSettings(view);
    expect(field(`settings-${tab}-tab`)).toHaveAttribute("data-health", health);
    expect(field(`settings-${tab}-tab`)).toHaveAccessibleDescription(new RegExp(words));
  });
});

describe("leaving", () => {
  it.each([
    ["answers", "instructions"],
    ["answers", "limit-steps"],
    ["model", "model-key"],
    ["search", "search-url"],
    ["search", "sites-only"],
    ["web", "web-api-hosts"],
    ["calculate", "wolfram-key"],
    ["calculate", "python-seconds"],
    ["databases", "database-url"],
    ["mcp", "mcp-paste"],
  ] as const)("asks first, and shows the %s page, when %s is not saved", async (tab, name) => {
    const { user } = await openPage(tab);
    await user.type(field(name), "7");
    await user.click(field("settings-general-tab"));
    await user.keyboard("{Escape}");
    await user.click(within(screen.getByRole("alertdialog")).getByText("Cancel"));
    await waitFor(() => expect(field(`settings-${tab}-tab`)).toHaveFocus());
    expect(field(name)).toBeVisible();
    expect(field(name)).toHaveDisplayValue(/7$/);
  });

  it("for the library asks too, and then goes there", async () => {
    const { user } = await openPage("answers");
    await user.type(field("instructions"), "Brief");
    await user.click(field("settings-library-tab"));
    await user.click(screen.getByText("Open the library"));
    await user.click(field("confirm"));
    expect(await screen.findByTestId("library-view")).toBeVisible();
  });

  it("does not ask when pages were only looked at", async () => {
    const { user } = await openSettings(settingsView(withModel("work", DEEPSEEK.url, "chat")));
    for (const tab of screen.getAllByRole("tab")) await user.click(tab);
    await user.click(field("close-settings"));
    expect(screen.queryByTestId("close-settings")).toBeNull();
  });
});

it("saves instructions up to the limit, counted in characters", async () => {
  const { host, user } = await openPage("answers");
  host.saveInstructions.mockImplementation(async (instructions) => settingsView({ instructions }));
  fireEvent.change(field("instructions"), { target: { value: "𠮷".repeat(4002) } });
  expect(field("instructions")).toHaveAccessibleDescription("4,002 of 4,000 characters (2 too many)");
  expect(field("save-instructions")).toBeDisabled();
  fireEvent.change(field("instructions"), { target: { value: "𠮷".repeat(4000) } });
  await user.click(field("save-instructions"));
  expect(host.saveInstructions).toHaveBeenCalledExactlyOnceWith("𠮷".repeat(4000));
  await user.click(field("close-settings"));
  expect(screen.queryByTestId("close-settings")).toBeNull();
});

it("asks before leaving while SearXNG's token is given up and still saved", async () => {
  const services = { searxng: { url: "https://search.example.org" } };
  const { user } = await openPage("search", settingsView({ services }, { keys: { searxng: { state: "saved" } } }));
  await user.click(field("search-login-none"));
  await user.click(field("close-settings"));
  expect(screen.getByRole("alertdialog")).toBeVisible();
});

it("saves limits that are within their ranges", async () => {
  const { host, user } = await openPage("answers");
  host.saveLimits.mockImplementation(async (limits) => settingsView({ limits }));
  for (const name of ["limit-steps", "limit-searches"]) fireEvent.change(field(name), { target: { value: "0" } });
  expect(field("limit-steps")).toHaveAccessibleDescription("Enter a whole number from 1 to 100.");
  expect(field("save-limits")).toBeDisabled();
  fireEvent.change(field("limit-steps"), { target: { value: "２０" } });
  await user.click(field("save-limits"));
  expect(host.saveLimits).toHaveBeenCalledExactlyOnceWith({ steps: 20, searches: 0 });
});

it("adds up the data folder when its page is shown, and again after an import", async () => {
  const host = scriptedHost();
  const storage = { path: "/data", sessions: 1e6, library: 2e6, parts: 30e6, other: 4e6 };
  host.readStorage.mockResolvedValue(storage);
  const { user } = await openSettings(settingsView(), host);
  expect(host.readStorage).not.toHaveBeenCalled();
  await user.click(field("settings-data-tab"));
  expect(await screen.findByTestId("storage-total")).toHaveTextContent("37 MB");
  host.readStorage.mockResolvedValue({ ...storage, sessions: 9e6 });
  host.importSessions.mockResolvedValue({ sessions: ["a", "b"], changed: 2 });
  await user.click(field("storage-import"));
  await waitFor(() => expect(field("storage-total")).toHaveTextContent("45 MB"));
});

it("shows the activity of the chosen period, with tools by their human names", async () => {
  const host = scriptedHost();
  const tally = { calls: 4, failures: 1, total_ms: 6000, longest_ms: 3000, input_tokens: 12_345, output_tokens: 60 };
  const tools = ["search_web", "notes__find", "invented"].map((name) => ({ name, ...tally }));
  host.readActivity.mockImplementation(async (days) =>
    days === null ? { questions: 2, tools, models: [] } : { questions: 0, tools: [], models: [] },
  );
  const { user } = await openPage("activity", settingsView(), host);
  expect(await screen.findByTestId("activity-empty")).toBeVisible();
  await user.click(field("activity-period-all"));
  const table = within(await screen.findByTestId("activity-tools"));
  const texts = (role: string) => table.getAllByRole(role).map((cell) => cell.textContent);
  expect(texts("rowheader")).toEqual(["Web search", "find (notes)", "invented"]);
  expect(texts("cell").slice(0, 6)).toEqual(["4", "1", "1.5 s", "3 s", "12.3K", "60"]);
});
