import { act, screen, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { SettingsView } from "../src/bindings/SettingsView";
import { deriveEntry } from "../src/settings/entries";
import { settingsView, withModel } from "./support/fixtures";
import { later, untilCancelled } from "./support/host";
import { openPage, openSettings, type Window } from "./support/window";

const URL = "http://localhost:8080/v1";
const SAVED = settingsView(withModel("local", URL, "tiny"), { keys: { local: { state: "saved" } } });
const USUAL = { protocol: "chat", dialect: null, tools: "auto", context_tokens: null };
const field = screen.getByTestId;

it("saves a first model from the server's list under a derived name, and forgets the key", async () => {
  const { host, user } = await openSettings();
  host.listModels.mockResolvedValue(["big", "tiny"]);
  host.saveModel.mockResolvedValue(SAVED);
  await user.type(field("model-url"), URL);
  await user.type(field("model-key"), "secret ");
  await user.click(field("model-name"));
  await user.click(await screen.findByRole("button", { name: "tiny" }));
  await user.click(field("model-save"));
  expect(host.saveModel).toHaveBeenCalledWith({ ...USUAL, entry: "local", url: URL, name: "tiny", key: "secret" });
  expect(field("model-key")).toHaveValue("");
  expect(field("model-key")).toHaveAccessibleDescription(/Saved in the system’s keychain/);
});

it("tests with the saved key, and shows the cause and the hint", async () => {
  const { host, user } = await openSettings(SAVED);
  host.testModel.mockRejectedValue({ code: "model_key_rejected", params: { detail: "expired" } });
  await user.click(field("model-test"));
  expect(host.testModel).toHaveBeenCalledWith({ ...USUAL, entry: "local", url: URL, name: "tiny", key: null });
  expect(field("model-result")).toHaveTextContent(/rejected the key\.Enter the key again.*Details: expired/);
});

it("keeps the form when saving fails", async () => {
  const { host, user } = await openSettings(SAVED);
  host.saveModel.mockRejectedValue({ code: "no_keychain", params: { variable: "THE_KEY", detail: "locked" } });
  await user.type(field("model-key"), "secret{Enter}");
  expect(field("model-result")).toHaveTextContent("THE_KEY");
  expect(field("model-key")).toHaveValue("secret");
});

it("drops the result of a test whose form has changed", async () => {
  const { host, user } = await openSettings(SAVED);
  const reply = later<void>();
  host.testModel.mockReturnValue(reply.promise);
  await user.click(field("model-test"));
  await user.type(field("model-url"), "x");
  await act(async () => reply.resolve());
  expect(field("model-result")).toBeEmptyDOMElement();
});

it("tests SearXNG with a user and password", async () => {
  const { host, user } = await openSettings();
  host.testSearch.mockRejectedValue({ code: "search_json_off", params: { url: URL } });
  await user.click(field("settings-search-tab"));
  await user.type(field("search-url"), URL);
  await user.click(screen.getByLabelText("User and password"));
  await user.type(screen.getByLabelText("User"), "ann");
  await user.type(screen.getByLabelText("Password"), "pw");
  await user.click(field("search-test"));
  expect(host.testSearch).toHaveBeenCalledWith({ url: URL, user: "ann", key: "pw" });
  expect(field("search-result")).toHaveTextContent("add json to search.formats");
});

it("removes SearXNG's token when no login is saved", async () => {
  const services = { searxng: { url: URL, user: null } };
  const view = settingsView({ services }, { keys: { searxng: { state: "saved" } } });
  const { host, user } = await openSettings(view);
  host.saveSearch.mockResolvedValue(view);
  host.deleteKey.mockResolvedValue(settingsView({ services }));
  await user.click(field("settings-search-tab"));
  await user.click(screen.getByLabelText("No login"));
  await user.click(field("search-save"));
  expect(host.deleteKey).toHaveBeenCalledWith("searxng");
});

it("shows a broken settings file, with the way to it", async () => {
  const problem = {
    code: "settings_invalid",
    params: { path: "settings.toml", detail: "value", line: 3, known: "" },
  } as const;
  const { host, user } = await openSettings(settingsView({}, { problem }));
  expect(screen.getByRole("dialog")).toHaveTextContent("line 3");
  await user.click(screen.getByRole("button", { name: "Open the data folder" }));
  expect(host.openDataFolder).toHaveBeenCalledOnce();
});

it.each([
  ["https://api.deepseek.com/v1", "deepseek"],
  ["https://llm.example.com.cn", "example"],
  ["http://127.0.0.1:11434/v1", "local-2"],
  ["http://[::1]:8080", "local-2"],
  ["https://searxng.org", "searxng-2"],
  ["https://metaso.cn/api", "metaso-2"],
  ["http://none", "none-2"],
  ["not an address", "model"],
])("names an entry for %s %s", (url, entry) => {
  expect(deriveEntry(url, SAVED.settings)).toBe(entry);
});

it("tests SearXNG with no login, leaving out the saved token", async () => {
  const services = { searxng: { url: URL, user: null } };
  const { host, user } = await openSettings(settingsView({ services }, { keys: { searxng: { state: "saved" } } }));
  host.testSearch.mockResolvedValue(3);
  await user.click(field("settings-search-tab"));
  await user.click(screen.getByLabelText("No login"));
  await user.click(field("search-test"));
  expect(host.testSearch).toHaveBeenCalledWith({ url: URL, user: null, key: "" });
});

describe("the Checking tab", () => {
  const withChecker = (done: number) => settingsView({}, { downloads: { checker: { done, total: 568e6 } } });
  const button = (name: string) => screen.getByRole("button", { name });

  async function openChecking(view?: SettingsView): Promise<Window> {
    const window = await openSettings(view);
    await window.user.click(field("settings-check-tab"));
    return window;
  }

  it("saves a switch at once, and leaves it as it was if that fails", async () => {
    const { host, user } = await openChecking();
    host.saveCheck.mockResolvedValueOnce(settingsView({ check: { judge: false, model: null, repair: true } }));
    await user.click(screen.getByRole("switch", { name: /check the meaning/ }));
    expect(host.saveCheck).toHaveBeenCalledWith({ judge: false, model: null, repair: true });
    await user.click(screen.getByRole("switch", { name: /correct its answer/ }));
    expect(screen.getAllByRole("switch").map((one) => one.getAttribute("aria-checked"))).toEqual(["false", "true"]);
    expect(field("problem")).toBeVisible();
  });

  it("lets another model read the sentences, and the writer again", async () => {
    const models = withModel("cheap", "https://example.org/v1", "small-1");
    const { host, user } = await openPage("check", settingsView(models));
    host.saveCheck.mockImplementation(async (check) => settingsView({ ...models, check }));
    const choice = screen.getByRole("combobox", { name: "Model for checking" });
    expect(choice).toHaveAccessibleDescription(/passages are sent to it/);
    await user.selectOptions(choice, "small-1 (cheap)");
    expect(choice).toHaveValue("cheap");
    await user.selectOptions(choice, "The one that wrote the answer");
    expect(host.saveCheck.mock.calls.map(([check]) => check.model)).toEqual(["cheap", null]);
  });

  it("offers the new checker in place of the old, which can be removed", async () => {
    const { host, user } = await openPage("check", settingsView({}, { has_old_checker: true }));
    expect(field("checker")).toHaveTextContent(/no longer used.*The download is 568 MB/);
    host.removePart.mockResolvedValue(settingsView());
    await user.click(field("remove-old-checker"));
    await user.click(within(screen.getByRole("alertdialog")).getByRole("button", { name: "Remove" }));
    expect(field("checker")).not.toHaveTextContent("no longer used");
  });

  it.each([
    [0, true],
    [568e6, false],
  ])("with %i bytes of the checker, says that a local model brings it: %s", async (done, says) => {
    await openSettings(withChecker(done));
    expect(field("local-models").textContent.includes("also downloads the local checker (568 MB)")).toBe(says);
  });

  it("gives the checker's size first, and goes on downloading while closed", async () => {
    const { host, user } = await openChecking();
    expect(field("checker")).toHaveTextContent("The download is 568 MB.");
    const finished = later<SettingsView>();
    host.setupPart.mockReturnValue(finished.promise);
    await user.click(button("Download"));
    await user.click(field("close-settings"));
    act(() => host.progress({ part: "checker", stage: "downloading", progress: { done: 100e6, total: 568e6 } }));
    await user.click(field("open-settings"));
    await user.click(field("settings-check-tab"));
    expect(field("checker")).toHaveTextContent("100 MB of 568 MB");
    await act(async () => finished.resolve(withChecker(568e6)));
    expect(field("checker")).toHaveTextContent("Installed");
  });

  it("offers to resume a stopped download, and names the cause of a failed one", async () => {
    const { host, user } = await openChecking();
    host.setupPart.mockReturnValueOnce(untilCancelled(host));
    host.readSettings.mockResolvedValue(withChecker(100e6));
    await user.click(button("Download"));
    await user.click(button("Cancel"));
    expect(screen.queryByTestId("problem")).toBeNull();
    host.setupPart.mockRejectedValue({ code: "timed_out", params: { host: "example.org" } });
    await user.click(button("Resume"));
    expect(field("problem")).toHaveTextContent("example.org did not answer");
  });

  it("removes the checker once that is confirmed", async () => {
    const { host, user } = await openChecking(withChecker(568e6));
    host.removePart.mockResolvedValue(withChecker(0));
    await user.click(button("Remove"));
    expect(host.removePart).not.toHaveBeenCalled();
    await user.click(button("Remove"));
    expect(field("checker")).toHaveTextContent("Not installed");
  });
});
