import { cleanup, screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { settingsView } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { library } from "./support/library";
import { openTurn, openWindow, type Window } from "./support/window";

function openWithLibrary(model_host: string | null = null): Promise<Window> {
  cleanup();
  const host = scriptedHost();
  host.readLibrary.mockResolvedValue(library());
  host.readSettings.mockResolvedValue(settingsView({}, { model_host }));
  return openWindow(host);
}

it("is chosen by keyboard, remembered and sent", async () => {
  const first = await openWithLibrary();
  screen.getByTestId("scope-both").focus();
  await first.user.keyboard("{ArrowLeft}");
  const { host, user } = await openWithLibrary();
  expect(screen.getByTestId("scope-library")).toBeChecked();
  await user.type(screen.getByTestId("question"), "why{Enter}");
  expect(host.ask).toHaveBeenCalledWith(expect.objectContaining({ scope: "library" }));
});

it("holds for asking again", async () => {
  const { host, user } = await openTurn({});
  await user.click(screen.getByTestId("scope-web"));
  await user.click(screen.getByTestId("retry"));
  expect(host.ask).toHaveBeenCalledWith(expect.objectContaining({ scope: "web", replaces: 1 }));
});

it("sends nothing to an empty library, and invites adding documents", async () => {
  const { host, user } = await openWindow();
  await user.click(screen.getByTestId("scope-library"));
  await user.type(screen.getByTestId("question"), "why{Enter}");
  expect(host.ask).not.toHaveBeenCalled();
  expect(screen.getByTestId("send")).toBeDisabled();
  await user.click(screen.getByRole("button", { name: "Add documents" }));
  expect(screen.getByTestId("library-view")).toBeVisible();
});

it("says where passages would go, until that host is acknowledged", async () => {
  const { user } = await openWithLibrary("api.example.org");
  expect(screen.getByTestId("library-notice")).toHaveTextContent("api.example.org");
  await user.click(screen.getByTestId("scope-web"));
  expect(screen.queryByTestId("library-notice")).toBeNull();
  await user.click(screen.getByTestId("scope-both"));
  await user.click(screen.getByTestId("library-notice-dismiss"));
  for (const host of ["api.example.org", null]) {
    await openWithLibrary(host);
    expect(screen.queryByTestId("library-notice")).toBeNull();
  }
  await openWithLibrary("other.example.org");
  expect(screen.getByTestId("library-notice")).toBeVisible();
});

it("shows how much of the library an answer covered, with the timeline folded", async () => {
  const params = { read: 4, total: 12, unread: 2 };
  await openTurn({ steps: [{ type: "note", activity: { code: "library_covered", params } }] });
  expect(screen.getByTestId("library-covered")).toBeVisible();
  expect(screen.getByTestId("library-covered")).toHaveTextContent("4 of your 12 documents; 2 could not be read");
});
