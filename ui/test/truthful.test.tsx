import { act, fireEvent, screen } from "@testing-library/react";
import { expect, it } from "vitest";

import { modelState } from "../src/settings/serviceStates";
import { createWords } from "../src/words/words";
import { settingsView, withModel } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openPage, openSettings, openTurn } from "./support/window";

it("does not stop an answer at the second click of a double click", async () => {
  const { host } = await openTurn({ status: "running" });
  fireEvent.click(screen.getByTestId("stop"), { detail: 2 });
  expect(host.stop).not.toHaveBeenCalled();
  fireEvent.click(screen.getByTestId("stop"), { detail: 1 });
  expect(host.stop).toHaveBeenCalledOnce();
});

it("keeps a question's edit through a visit elsewhere, and shows what an answer cost", async () => {
  const { user } = await openTurn({
    question: "Why",
    usage: { input_tokens: 9, output_tokens: 1, cost_millionths: 12_300 },
  });
  expect(screen.getByTestId("cost")).toHaveTextContent("$0.0123");
  await user.click(screen.getByTestId("edit-question"));
  await user.keyboard(" now?");
  await user.click(screen.getByTestId("new-session"));
  await user.click(screen.getByTestId("session"));
  expect(await screen.findByTestId("edit-question-field")).toHaveValue("Why now?");
});

it("shows the check-up's findings as they come", async () => {
  const { host, user } = await openTurn({});
  host.doctor.mockReturnValue(later<never>().promise);
  await user.click(screen.getByTestId("open-settings"));
  await user.click(await screen.findByTestId("settings-doctor-tab"));
  act(() => host.find({ part: "database", health: "ok", message: "sales answers", hint: null, code: null }));
  expect(screen.getByTestId("doctor-finding")).toHaveTextContent("sales answers");
});

it("does not call a model ready whose key is for its old address", () => {
  const view = settingsView();
  view.settings = { ...view.settings, model: "own", models: { own: { name: "m", url: "http://localhost:2" } } };
  view.keys = { own: { state: "unusable", problem: { code: "key_for_other_address", params: {} } } };
  expect(modelState(view, createWords("en")).health).toBe("broken");
});

it("saves a model with what the settings file has now, in the fields that were not touched", async () => {
  const before = withModel("own", "http://localhost:8080/v1", "tiny");
  const { host, user } = await openSettings(settingsView(before));
  await user.type(screen.getByTestId("model-name"), "er");
  host.readSettings.mockResolvedValue(
    settingsView({ models: { own: { ...before.models.own, timeout_seconds: 900 } }, model: "own" }),
  );
  await act(async () => fireEvent.focus(window));
  await user.click(screen.getByTestId("model-save"));
  expect(host.saveModel).toHaveBeenCalledWith(expect.objectContaining({ name: "tinyer", timeout_seconds: 900 }));
});

it("keeps one row for each finding, also if two read the same", async () => {
  const finding = { part: "search", health: "ok", message: "It works", hint: null, code: null };
  const host = scriptedHost();
  host.doctor.mockResolvedValue([finding, finding]);
  const { user } = await openPage("doctor", settingsView(), host);
  await user.click(await screen.findByTestId("doctor-again"));
  expect(screen.getAllByTestId("doctor-finding")).toHaveLength(2);
});
