import { screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { localModels, settingsView } from "./support/fixtures";
import { openSettings } from "./support/window";

const field = screen.getByTestId;

it("says how long each model takes, and offers the faster llama.cpp until it is there", async () => {
  const { host, user } = await openSettings();
  host.readLocalModels.mockResolvedValue(localModels(0, { update_bytes: 33e6 }));
  await user.click(field("close-settings"));
  await user.click(field("open-settings"));
  expect(await screen.findByTestId("local-update")).toBeEnabled();
  expect(field("local-models")).toHaveTextContent(/About 3 minutes for an answer.*About 80 seconds for an answer/);

  host.setupPart.mockResolvedValue(settingsView());
  host.readLocalModels.mockResolvedValue(localModels());
  await user.click(field("local-update"));
  expect(host.setupPart).toHaveBeenCalledWith("model", { update: true });
  expect(screen.queryByTestId("local-update")).toBeNull();
});
