import { screen, waitFor } from "@testing-library/react";
import { expect, it } from "vitest";
import { model, settingsView } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openWindow, type Window } from "./support/window";

const models = {
  work: model("https://api.example.org/v1", "big"),
  own: model("", "/models/tiny.gguf", { protocol: "local" }),
};
const field = screen.getByTestId;

async function openPicker(): Promise<Window> {
  const host = scriptedHost();
  host.readSettings.mockResolvedValue(settingsView({ model: "work", models }));
  const window = await openWindow(host);
  field("model-picker").focus();
  await window.user.keyboard("{Enter}");
  return window;
}

it("lists the entries and quotations, and changes the model from the keyboard", async () => {
  const { host, user } = await openPicker();
  expect(screen.getAllByRole("menuitemradio").map((item) => item.textContent)).toEqual([
    "bigapi.example.org",
    "tiny.ggufOn this computer",
    "Quotations onlyNo model",
  ]);
  expect(screen.getByRole("menuitemradio", { checked: true })).toHaveTextContent("big");
  host.chooseModel.mockResolvedValue(settingsView({ model: "own", models }));
  await user.keyboard("{ArrowDown}{Enter}");
  expect(host.chooseModel).toHaveBeenCalledWith("own");
  expect(field("model-picker")).toHaveAccessibleName("Model: tiny.gguf");
});

it("keeps the model and says why when the change fails", async () => {
  const { user } = await openPicker();
  await user.keyboard("q{Enter}");
  expect(field("problem")).toBeVisible();
  expect(field("model-picker")).toHaveTextContent("big");
});

it("opens the settings at an empty form, and gets the focus back", async () => {
  const { user } = await openPicker();
  await user.click(field("picker-add"));
  expect(await screen.findByTestId("model-url")).toHaveValue("");
  await user.keyboard("{Escape}");
  await waitFor(() => expect(field("model-picker")).toHaveFocus());
});
