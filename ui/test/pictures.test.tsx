import { fireEvent, screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { check, cite, note, paragraph, settingsView, source, text, withModel } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { library } from "./support/library";
import { openTurn, openWindow } from "./support/window";

function paste(plain: string): void {
  const files = [new File(["PNG"], "image.png", { type: "image/png" })];
  fireEvent.paste(screen.getByTestId("question"), { clipboardData: { files, getData: () => plain } });
}

it("attaches a pasted picture, and offers text recognition until it is installed", async () => {
  const host = scriptedHost();
  host.readLibrary.mockResolvedValue(library({ has_ocr: false }));
  host.keepPasted.mockResolvedValue("/data/pasted/1/Pasted picture.png");
  const { user } = await openWindow(host);
  paste("1\t2");
  paste("");
  await screen.findByText("Pasted picture.png");
  expect(host.keepPasted.mock.calls).toEqual([[btoa("PNG")]]);

  host.setupPart.mockResolvedValue(settingsView());
  host.readLibrary.mockResolvedValue(library({ has_ocr: true }));
  await user.click(await screen.findByTestId("install-ocr"));
  expect(host.setupPart).toHaveBeenCalledWith("ocr", {});
  expect(screen.queryByTestId("picture-notice")).toBeNull();
});

it("shows a figure that was read by eye as that, and opens its picture", async () => {
  const sentences = [check(0, { sources: [1], verdict: "unchecked", flags: ["from_picture"], evidence: [] })];
  const steps = [note({ code: "pictures_not_seen" })];
  const blocks = [paragraph(0, text("It peaks at 40."), cite(1))];
  const { host, user } = await openTurn({ blocks, sentences, steps }, [source(1, { kind: "picture", picture: "ab" })]);
  expect(screen.getByTestId("mark")).toHaveAccessibleName(/^Read from the picture/);
  expect(screen.getByTestId("pictures-not-seen")).toBeVisible();
  await user.click(screen.getByTestId("mark"));
  expect(host.openSnapshot).toHaveBeenCalledWith(expect.any(String), 1, []);
});

it("sends the chosen effort", async () => {
  const host = scriptedHost();
  host.readSettings.mockResolvedValue(settingsView(withModel("m", "http://localhost:1/v1", "m")));
  const { user } = await openWindow(host);
  await user.click(await screen.findByTestId("effort-picker"));
  await user.click(screen.getByTestId("effort-thorough"));
  await user.type(screen.getByTestId("question"), "why{Enter}");
  expect(host.ask).toHaveBeenCalledWith(expect.objectContaining({ effort: "thorough" }));
});
