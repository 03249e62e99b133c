import { act, screen, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { Activity } from "../src/bindings/Activity";
import type { ProviderView } from "../src/bindings/ProviderView";
import type { SettingsView } from "../src/bindings/SettingsView";
import type { Language } from "../src/words/words";
import { call, provider, settingsView } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openTurn, openWindow, type Window } from "./support/window";

const BLOCKED = { code: "search_service_blocked", params: { service: "Bing" } } as const;
const searxng = provider("searxng", { key: "optional", is_ready: false });
const brave = provider("brave", { key: "required", key_page: "https://brave.com/search/api/", is_ready: false });
const tavily = provider("tavily", { key: "optional" });
const bing = provider("bing", { resting: BLOCKED });
const baidu = provider("baidu", { is_on: false, is_ready: false });
const viewOf = (...providers: ProviderView[]): SettingsView => settingsView({}, { providers });
const VIEW = viewOf(searxng, brave, tavily, bing, baidu);

const order = () => screen.getAllByTestId("provider").map(({ dataset }) => dataset.provider);
const row = (name: string) => screen.getAllByTestId("provider")[order().indexOf(name)] as HTMLElement;
const button = (name: string) => screen.getByLabelText(name, { selector: "button" });

async function open(view = VIEW, language: Language = "en"): Promise<Window> {
  const host = scriptedHost();
  host.readSettings.mockResolvedValue(view);
  return openWindow(host, language);
}

async function openSearch(): Promise<Window> {
  const window = await open();
  await window.user.click(screen.getByText("Change services"));
  return window;
}

describe("the empty state", () => {
  it.each([
    ["en", "Your queries may be sent to Tavily and Bing."],
    ["zh", "Tavily和必应"],
  ] as const)("names only the providers that are ready, in %s", async (language, words) => {
    await open(VIEW, language);
    expect(screen.getByTestId("search-notice")).toHaveTextContent(words);
  });

  it("says that search is off when none is ready", async () => {
    await open(viewOf(searxng, baidu));
    expect(screen.getByTestId("search-notice")).toHaveTextContent("Search is off");
  });
});

describe("the Search tab", () => {
  it("gives each provider's state as it is on opening", async () => {
    const { host, user } = await open(viewOf(tavily));
    host.readSettings.mockResolvedValue(VIEW);
    await user.click(screen.getByText("Change services"));
    expect(await screen.findByTestId("search-url")).toBeVisible();
    expect(row("searxng")).toHaveTextContent("Needs an address");
    expect(row("brave")).toHaveTextContent("Needs a key");
    expect(row("tavily")).toHaveTextContent("Ready");
    expect(row("bing")).toHaveTextContent(/Paused.*Bing blocked the search/);
    expect(row("baidu")).toHaveTextContent("Off");
  });

  it("switches on at the end of the order, and keeps the list if saving fails", async () => {
    const { host, user } = await openSearch();
    await user.click(button("Baidu"));
    expect(host.saveProviders).toHaveBeenLastCalledWith(["searxng", "brave", "tavily", "bing", "baidu"]);
    expect(button("Baidu")).not.toBeChecked();
    expect(screen.getByTestId("problem")).toBeVisible();
    await user.click(button("Tavily"));
    expect(host.saveProviders).toHaveBeenLastCalledWith(["searxng", "brave", "bing"]);
  });

  it("moves by keyboard, keeps the focus, and stops at the last that is on", async () => {
    const { host, user } = await openSearch();
    const saved = later<SettingsView>();
    host.saveProviders.mockReturnValue(saved.promise);
    button("Move Tavily down").focus();
    await user.keyboard("{Enter}{Enter}");
    await act(async () => saved.resolve(viewOf(searxng, brave, bing, tavily, baidu)));
    expect(order()).toEqual(["searxng", "brave", "bing", "tavily", "baidu"]);
    expect(button("Move Tavily down")).toHaveFocus();
    await user.keyboard("{Enter}");
    expect(host.saveProviders).toHaveBeenCalledExactlyOnceWith(["searxng", "brave", "bing", "tavily"]);
  });

  it("tests a typed key, saves and forgets it, then tests the saved one", async () => {
    const { host, user } = await openSearch();
    host.testProvider.mockResolvedValueOnce(4).mockRejectedValue(BLOCKED);
    host.saveKey.mockResolvedValue({ ...VIEW, keys: { brave: { state: "saved" } } });
    expect(button("Test Brave")).toBeDisabled();
    await user.click(button("Key for Brave"));
    await user.click(screen.getByText("Get a key at brave.com"));
    expect(host.openLink).toHaveBeenCalledWith("https://brave.com/search/api/");
    await user.type(screen.getByTestId("provider-key"), "secret ");
    await user.click(button("Test Brave"));
    expect(host.testProvider).toHaveBeenLastCalledWith("brave", "secret");
    expect(row("brave")).toHaveTextContent("gave 4 results");
    await user.click(within(row("brave")).getByText("Save"));
    expect(host.saveKey).toHaveBeenCalledWith("brave", "secret");
    expect(screen.getByTestId("provider-key")).toHaveValue("");
    await user.click(button("Test Brave"));
    expect(host.testProvider).toHaveBeenLastCalledWith("brave", null);
    expect(within(row("brave")).getByTestId("problem")).toBeVisible();
  });

  it("saves sites without blanks or repeats, and shows them as they were saved", async () => {
    const { host, user } = await openSearch();
    const web = { ...VIEW.settings.web, block_sites: ["a.org", "b.org"], only_sites: [] };
    host.saveSites.mockResolvedValue(settingsView({ web }));
    await user.type(screen.getByLabelText("Blocked sites"), " a.org\n\nB.org\na.org");
    await user.click(screen.getByTestId("sites-save"));
    expect(host.saveSites).toHaveBeenCalledWith(["a.org", "B.org"], []);
    expect(screen.getByLabelText("Blocked sites")).toHaveValue("a.org\nb.org");
  });
});

describe("a search step", () => {
  const waiting: Activity[] = [
    { code: "service_resting", params: { cause: BLOCKED } },
    { code: "service_slow", params: { service: "Tavily" } },
  ];

  it("explains a wait while it lasts", async () => {
    await openTurn({ status: "running", steps: [call({ status: null, notes: waiting })] });
    expect(screen.getByText(/1 service unavailable · Tavily is slow/)).toBeVisible();
  });

  it("gives the services one line, and the whole account when opened", async () => {
    const notes: Activity[] = [
      ...waiting,
      { code: "service_answered", params: { service: "Baidu", count: 8 } },
      { code: "reading_pages", params: { count: 5 } },
    ];
    const { user } = await openTurn({ status: "running", steps: [call({ status: null, notes })] });
    expect(screen.getByText("Baidu gave 8 results · 1 service unavailable")).toBeVisible();
    expect(screen.getByText("Reading 5 pages")).toBeVisible();
    await user.click(screen.getByText("Searching for “tides”"));
    expect(screen.getByTestId("step")).toHaveTextContent(/Bing blocked.*Tavily is slow.*Baidu gave 8.*Reading 5/);
  });
});
