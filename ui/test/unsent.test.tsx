import { act, screen, waitFor } from "@testing-library/react";
import { expect, it } from "vitest";
import type { UnsentQuestion } from "../src/bindings/UnsentQuestion";
import { session, turn } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openTurn, openWindow } from "./support/window";

const unsent = (session: string | null, text: string): UnsentQuestion => ({
  session,
  text,
  attachments: [],
  job: "answer",
});

it("comes back after a restart, but never over what was typed meanwhile", async () => {
  const host = scriptedHost([session("a", [turn()])]);
  const stored = later<UnsentQuestion[]>();
  host.readUnsent.mockReturnValue(stored.promise);
  const { user } = await openWindow(host);
  await user.keyboard("New");
  await act(async () =>
    stored.resolve([unsent(null, "Old"), { ...unsent("a", "Kept"), attachments: ["/x/tides.pdf"] }]),
  );
  expect(screen.getByTestId("question")).toHaveValue("New");
  await user.click(screen.getByTestId("session"));
  expect(screen.getByTestId("question")).toHaveValue("Kept");
  expect(screen.getByText("tides.pdf")).toBeVisible();
});

it("is saved after a pause, at once on leaving, and removed once sent", async () => {
  const { host, user } = await openTurn({});
  await user.paste("One");
  expect(host.saveUnsent).not.toHaveBeenCalled();
  await waitFor(() => expect(host.saveUnsent).toHaveBeenCalledWith(unsent("a", "One")));
  await user.paste(" more");
  await act(async () => host.choose("new_session"));
  expect(host.saveUnsent).toHaveBeenLastCalledWith(unsent("a", "One more"));
  host.ask.mockResolvedValue("b");
  await user.keyboard("Two{Enter}");
  expect(host.saveUnsent.mock.calls.findLast(([{ session }]) => session === null)).toEqual([unsent(null, "")]);
});
