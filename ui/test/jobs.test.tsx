import { act, screen, within } from "@testing-library/react";
import { expect, it } from "vitest";
import { openTurn, openWindow } from "./support/window";

it("asks for a research once, and then for plain answers again", async () => {
  const { host, user } = await openTurn({});
  host.ask.mockResolvedValue("a");
  await user.click(screen.getByTestId("deep-switch"));
  await user.keyboard("tides{Enter}");
  expect(host.ask.mock.lastCall?.[0]).toMatchObject({ question: "tides", job: "research" });
  expect(screen.getByTestId("deep-switch")).not.toBeChecked();
  await user.keyboard("why{Enter}");
  expect(host.ask.mock.lastCall?.[0]).not.toHaveProperty("job");
});

it("keeps the job if the question was not recorded", async () => {
  const { user } = await openWindow();
  await user.click(within(screen.getByTestId("welcome-research")).getByRole("button"));
  await user.keyboard("tides{Enter}");
  expect(screen.getByTestId("problem")).toBeVisible();
  expect(screen.getByTestId("deep-switch")).toBeChecked();
});

it("checks one dropped file under its name, and never two", async () => {
  const { host, user } = await openTurn({});
  host.ask.mockResolvedValue("a");
  await user.click(screen.getByTestId("draft-switch"));
  act(() => host.drag({ type: "drop", paths: ["/docs/essay.docx", "/docs/notes.md"] }));
  await user.keyboard("{Enter}");
  expect(screen.getByText(/One draft is checked at a time/)).toBeVisible();
  await user.click(screen.getByLabelText("Remove notes.md"));
  await user.click(screen.getByTestId("send"));
  expect(host.ask).toHaveBeenCalledExactlyOnceWith(
    expect.objectContaining({ question: "essay.docx", attachments: ["/docs/essay.docx"], job: "check_draft" }),
  );
});

it("keeps a turn's job when it is asked again", async () => {
  const { host, user } = await openTurn({ job: "check_draft" });
  await user.click(screen.getByTestId("retry"));
  expect(host.ask).toHaveBeenCalledWith(expect.objectContaining({ job: "check_draft", replaces: 1 }));
});
