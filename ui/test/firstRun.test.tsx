import { act, screen } from "@testing-library/react";
import { expect, it } from "vitest";
import type { SettingsView } from "../src/bindings/SettingsView";
import type { Language } from "../src/words/words";
import { DEEPSEEK, localModels, NOON, OLLAMA, provider, settingsView, turnEvent, withModel } from "./support/fixtures";
import { later, scriptedHost, untilCancelled } from "./support/host";
import { openWindow, type Window } from "./support/window";

const providers = [provider("bing"), provider("metaso", { key: "required", is_ready: false })];
const field = screen.getByTestId;

function openFirstRun(host = scriptedHost(), language: Language = "en"): Promise<Window> {
  host.readSettings.mockResolvedValue(settingsView({}, { is_first_run: true, providers }));
  return openWindow(host, language);
}

it("opens no form, names the search services, and can be skipped", async () => {
  const { host, user } = await openFirstRun();
  expect(field("first-run").querySelector("input")).toBeNull();
  expect(field("search-notice")).toHaveTextContent("sent to Bing");
  expect(field("question")).toHaveFocus();
  host.chooseModel.mockResolvedValue(settingsView());
  await user.click(field("first-skip"));
  expect(host.chooseModel).toHaveBeenCalledWith("none");
  expect(screen.queryByTestId("first-run")).toBeNull();
});

it("uses a running server in one click, passing over a model that only embeds", async () => {
  const host = scriptedHost();
  host.findServers.mockResolvedValueOnce([{ preset: OLLAMA, models: [] }]);
  const { user } = await openFirstRun(host);
  expect(field("first-no-server")).toHaveTextContent("Ollama is running, but has no models yet.");
  host.findServers.mockResolvedValue([{ preset: OLLAMA, models: ["nomic-embed-text", "qwen"] }]);
  await user.click(field("first-look"));
  host.saveModel.mockResolvedValue(settingsView(withModel("ollama", OLLAMA.url, "qwen")));
  await user.click(field("first-server-use"));
  expect(host.saveModel).toHaveBeenCalledWith(
    expect.objectContaining({ entry: "ollama", protocol: "ollama", dialect: "ollama", url: OLLAMA.url, name: "qwen" }),
  );
  expect(field("model-picker")).toHaveTextContent("qwen");
});

it("gives the whole size first, then downloads, cancels and resumes", async () => {
  const { host, user } = await openFirstRun();
  expect(field("first-local")).toHaveTextContent(/Usual 4B.*3\.4 GB.*50 GB free/);
  host.setupPart.mockReturnValueOnce(untilCancelled(host));
  await user.click(field("first-download"));
  expect(host.setupPart).toHaveBeenCalledWith("model", { model: { type: "listed", id: "usual" } });
  act(() => host.progress({ part: "model", stage: "downloading", progress: { done: 1e9, total: 2.7e9 } }));
  expect(field("first-local")).toHaveTextContent("Downloading: 1 GB of 2.7 GB");

  host.readLocalModels.mockResolvedValue(localModels(1e9, { runtime_bytes: 0 }));
  await user.click(field("cancel-setup"));
  expect(field("first-local")).toHaveTextContent("2.3 GB left");
  host.setupPart.mockResolvedValue(settingsView(withModel("usual", "", "usual", { protocol: "local" })));
  await user.click(screen.getByRole("button", { name: "Resume" }));
  expect(screen.queryByTestId("first-run")).toBeNull();
});

it("warns when the disk is too small", async () => {
  const host = scriptedHost();
  host.readLocalModels.mockResolvedValue(localModels(0, { free_bytes: 3.3e9 }));
  await openFirstRun(host);
  expect(field("first-local")).toHaveTextContent("not enough room");
});

it("ends with the first question, while a download stays in sight and reports its failure", async () => {
  const { host, user } = await openFirstRun();
  const failure = later<void>();
  const problem = { code: "packages_failed", params: { detail: "offline" } };
  host.setupPart.mockReturnValue(failure.promise.then((): Promise<SettingsView> => Promise.reject(problem)));
  await user.click(field("first-download"));
  host.listSessions.mockResolvedValue([{ session: "a", title: "Tides", created: NOON, updated: NOON }]);
  await act(async () => host.emit(turnEvent("a", { status: "running" })));
  expect(screen.queryByTestId("first-run")).toBeNull();
  expect(field("model-download")).toHaveTextContent("Preparing");
  await act(async () => failure.resolve());
  expect(field("problem")).toHaveTextContent("offline");
});

it("takes a provider's key, lists its models, tests and saves", async () => {
  const { host, user } = await openFirstRun();
  await user.click(field("first-key-open"));
  expect(screen.queryByRole("option", { name: "Ollama" })).toBeNull();
  expect(screen.queryByTestId("search-suggestion")).toBeNull();
  await user.type(field("first-key"), "for another provider");
  await user.selectOptions(field("first-provider"), "DeepSeek");
  await user.click(screen.getByRole("link", { name: /platform.deepseek.com/ }));
  expect(host.openLink).toHaveBeenCalledWith(DEEPSEEK.key_url);

  host.listModels.mockResolvedValue(["deepseek-chat"]);
  host.testModel.mockResolvedValue();
  host.saveModel.mockResolvedValue(settingsView(withModel("deepseek", DEEPSEEK.url, "deepseek-chat")));
  await user.type(field("first-key"), "sk-1");
  await user.click(field("first-name"));
  await user.click(screen.getByRole("button", { name: "deepseek-chat" }));
  await user.click(field("first-test"));
  expect(field("first-result")).toHaveTextContent("deepseek-chat works.");
  await user.click(field("first-save"));
  expect(host.saveModel).toHaveBeenCalledWith(
    expect.objectContaining({ entry: "deepseek", url: DEEPSEEK.url, name: "deepseek-chat", key: "sk-1" }),
  );
});

it("begins with a Chinese provider in Chinese, and leads to Metaso's key without losing the form", async () => {
  const { user } = await openFirstRun(scriptedHost(), "zh");
  await user.click(field("first-key-open"));
  await user.type(field("first-key"), "sk-1");
  await user.click(screen.getByRole("button", { name: /设置秘塔/ }));
  expect(await screen.findByTestId("provider-key")).toBeVisible();
  await user.click(field("close-settings"));
  expect(field("first-key")).toHaveValue("sk-1");
});
