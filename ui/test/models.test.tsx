import { act, screen, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import { ANTHROPIC, localModels, settingsView, withModel } from "./support/fixtures";
import { scriptedHost, untilCancelled } from "./support/host";
import { openSettings } from "./support/window";

const URL = "http://localhost:8080/v1";
const LOCAL = settingsView(withModel("usual", "", "usual", { protocol: "local" }));
const field = screen.getByTestId;

describe("a model's form", () => {
  it("saves another server's protocol, tool mode and context size, if that is a number", async () => {
    const { host, user } = await openSettings(settingsView(withModel("work", URL, "tiny", { dialect: "unlisted" })));
    await user.selectOptions(field("model-protocol"), "OpenAI Responses");
    await user.click(field("model-advanced"));
    await user.click(screen.getByLabelText(/the model only writes/));
    await user.type(field("model-context"), "8k");
    expect(field("model-save")).toBeDisabled();
    await user.keyboard("{Backspace}１９２{Enter}");
    expect(host.saveModel).toHaveBeenCalledExactlyOnceWith({
      entry: "work",
      protocol: "responses",
      dialect: "unlisted",
      url: URL,
      name: "tiny",
      tools: "pipeline",
      context_tokens: 8192,
      key: null,
    });
  });

  it("begins a new entry for a provider, and leaves the saved one alone", async () => {
    const { host, user } = await openSettings(settingsView(withModel("anthropic", URL, "tiny")));
    await user.selectOptions(field("model-provider"), "Anthropic");
    expect(screen.queryByTestId("model-protocol")).toBeNull();
    await user.type(field("model-name"), "big{Enter}");
    expect(host.saveModel).toHaveBeenCalledWith(
      expect.objectContaining({
        entry: "anthropic-2",
        protocol: "anthropic",
        dialect: "anthropic",
        url: ANTHROPIC.url,
      }),
    );
  });

  it("asks a local entry for no address or key", async () => {
    const { host, user } = await openSettings(LOCAL);
    expect(screen.queryByTestId("model-url")).toBeNull();
    expect(screen.queryByTestId("model-key")).toBeNull();
    await user.click(field("model-advanced"));
    await user.click(field("model-tools-schema"));
    await user.click(field("model-save"));
    expect(host.saveModel).toHaveBeenCalledWith(
      expect.objectContaining({ entry: "usual", protocol: "local", url: "", name: "usual", tools: "schema" }),
    );
  });
});

describe("the local models", () => {
  const row = (index: number) => screen.getAllByTestId("local-model")[index] as HTMLElement;

  it("gives sizes and needs, and downloads one at a time", async () => {
    const { host, user } = await openSettings();
    expect(row(0)).toHaveTextContent(/5\.7 GB · Needs 16 GB of memory.*too little memory/);
    expect(row(1)).toHaveTextContent("Usual 4B Recommended");
    expect(field("local-models")).toHaveTextContent(/has 8 GB of memory.*llama\.cpp.*about 100 MB/);
    host.setupPart.mockReturnValue(untilCancelled(host));
    await user.click(within(row(1)).getByText("Download"));
    act(() => host.progress({ part: "model", stage: "installing", progress: { done: 0, total: 0 } }));
    expect(row(1)).toHaveTextContent("Installing programs…");
    expect(within(row(0)).getByText("Download")).toBeDisabled();
    host.readLocalModels.mockResolvedValue(localModels(1e9));
    await user.click(field("cancel-setup"));
    expect(row(1)).toHaveTextContent(/1 GB of 2\.7 GB downloaded.*RemoveResume/);
  });

  it("uses an installed model, and removes it along with its form", async () => {
    const host = scriptedHost();
    host.readLocalModels.mockResolvedValue(localModels(2.7e9));
    const { user } = await openSettings(settingsView(), host);
    host.setupPart.mockResolvedValue(LOCAL);
    await user.click(within(row(1)).getByText("Use"));
    expect(row(1)).toHaveTextContent("In use");
    await user.click(screen.getByLabelText("Edit “usual”"));
    host.removePart.mockResolvedValue(settingsView());
    host.readLocalModels.mockResolvedValue(localModels());
    await user.click(field("local-remove"));
    await user.click(field("confirm"));
    expect(host.removePart).toHaveBeenCalledWith("model", { model: { type: "listed", id: "usual" } });
    expect(row(1)).toHaveAttribute("data-state", "absent");
    expect(field("model-url")).toHaveValue("");
  });

  it("takes a file of the user's own, unless the dialog is cancelled", async () => {
    const { host, user } = await openSettings();
    host.pickModelFile.mockResolvedValueOnce(null).mockResolvedValueOnce("/m/a.bin");
    host.setupPart.mockRejectedValue({ code: "model_file_invalid", params: { path: "/m/a.bin" } });
    await user.click(field("local-file"));
    await user.click(field("local-file"));
    expect(host.setupPart).toHaveBeenCalledExactlyOnceWith("model", { model: { type: "file", path: "/m/a.bin" } });
    expect(field("problem")).toHaveTextContent("is not a GGUF model");
  });
});
