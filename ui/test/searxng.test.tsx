import { act, screen } from "@testing-library/react";
import { expect, it } from "vitest";
import type { SearxngView } from "../src/bindings/SearxngView";
import type { SettingsView } from "../src/bindings/SettingsView";
import { settingsView } from "./support/fixtures";
import { later, untilCancelled } from "./support/host";
import { openSettings, type Window } from "./support/window";

const URL = "http://127.0.0.1:41234";
const MANAGED = settingsView({ services: { searxng: { url: URL, user: null, managed: true, image: null } } });
const ABSENT: SearxngView = { engine: "Podman", state: "absent", region: "china", is_old: false };
const RUNNING: SearxngView = { ...ABSENT, state: "running" };
const field = screen.getByTestId;

async function openCard(searxng: SearxngView, view?: SettingsView): Promise<Window> {
  const window = await openSettings(view);
  window.host.readSearxng.mockResolvedValue(searxng);
  await window.user.click(field("settings-search-tab"));
  return window;
}

it("says what to install, and looks again on request", async () => {
  const { host, user } = await openCard({ ...ABSENT, engine: null });
  expect(field("searxng")).toHaveTextContent("It needs Docker or Podman");
  expect(screen.queryByTestId("searxng-setup")).toBeNull();
  host.readSearxng.mockResolvedValue(ABSENT);
  await user.click(field("searxng-look"));
  expect(field("searxng")).toHaveTextContent("Podman was found");
});

it("sets up for the chosen region, keeps its own progress while closed, and then hides the address form", async () => {
  const { host, user } = await openCard(ABSENT);
  const finished = later<SettingsView>();
  host.setupPart.mockReturnValue(finished.promise);
  expect(field("searxng-region")).toHaveValue("china");
  await user.selectOptions(field("searxng-region"), "world");
  await user.click(field("searxng-setup"));
  expect(host.setupPart).toHaveBeenCalledWith("searxng", { region: "world" });

  await user.click(field("close-settings"));
  act(() => host.progress({ part: "searxng", stage: "pulling", progress: { done: 40e6, total: 0 } }));
  act(() => host.progress({ part: "checker", stage: "downloading", progress: { done: 1e6, total: 2e6 } }));
  await user.click(field("open-settings"));
  await user.click(field("settings-search-tab"));
  expect(field("searxng")).toHaveTextContent("Downloading the container image: 40 MB so far");

  host.readSearxng.mockResolvedValue(RUNNING);
  await act(async () => finished.resolve(MANAGED));
  expect(field("searxng")).toHaveTextContent(`Running in Podman at ${URL}`);
  expect(screen.queryByTestId("search-url")).toBeNull();
});

it("cancels quietly, and names the cause of a failure", async () => {
  const { host, user } = await openCard(ABSENT);
  host.setupPart.mockReturnValueOnce(untilCancelled(host));
  await user.click(field("searxng-setup"));
  expect(field("cancel-setup")).toHaveFocus();
  await user.keyboard("{Enter}");
  expect(host.cancelSetup).toHaveBeenCalledWith("searxng");
  expect(screen.queryByTestId("problem")).toBeNull();
  host.setupPart.mockRejectedValue({ code: "image_pull_failed", params: { image: "searxng", detail: "denied" } });
  await user.click(field("searxng-setup"));
  expect(field("problem")).toHaveTextContent("denied");
});

it("offers to set up again when the container is gone", async () => {
  await openCard(ABSENT, MANAGED);
  expect(field("searxng")).toHaveTextContent("Its container is gone");
  expect(field("searxng-setup")).toBeEnabled();
});

it("removes it once that is confirmed, and gives the address form back", async () => {
  const { host, user } = await openCard(RUNNING, MANAGED);
  host.removePart.mockResolvedValue(settingsView());
  host.readSearxng.mockResolvedValue(ABSENT);
  await user.click(field("searxng-remove"));
  await user.click(field("confirm"));
  expect(field("searxng")).toHaveTextContent("Not set up");
  expect(field("search-url")).toHaveValue("");
});

it("offers an update for an old image, from a mirror if one is entered", async () => {
  const { host, user } = await openCard({ ...RUNNING, is_old: true }, MANAGED);
  host.setupPart.mockResolvedValue(MANAGED);
  host.readSearxng.mockResolvedValue(RUNNING);
  await user.type(field("searxng-mirror"), "https://mirror.example/ ");
  await user.click(field("searxng-update"));
  expect(host.setupPart).toHaveBeenCalledWith("searxng", {
    update: true,
    image: "mirror.example/searxng/searxng:latest",
  });
  expect(screen.queryByTestId("searxng-update")).toBeNull();
});
