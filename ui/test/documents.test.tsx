import { screen, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import { call, check, cite, NOON, paragraph, source, text } from "./support/fixtures";
import { openTurn } from "./support/window";

describe("a source with pages", () => {
  const report = source(1, { kind: "document", title: "Report", author: "A. Thorne", published: "1984-05-01" });
  const evidence = [{ source: 1, snapshot: 1, span: { start: 6, end: 24 }, text: "It closed in 1957.", page: 2 }];
  const answer = { blocks: [paragraph(0, text("It closed."), cite(1))], sentences: [check(0, { evidence })] };

  it("gives the page in the citation's name and preview", async () => {
    const { user } = await openTurn(answer, [report]);
    await user.hover(screen.getByRole("button", { name: "Source 1: Report, p. 2" }));
    expect(await screen.findByText(/Document · p\. 2/)).toBeVisible();
  });

  it("marks where pages begin, and counts a passage over two pages once", async () => {
    const { host, user } = await openTurn(answer, [report]);
    const parts = [
      { text: "Title", highlighted: false, page: 1 },
      { text: "It closed ", highlighted: true, page: 2 },
      { text: "in 1957.", highlighted: true, page: 3 },
    ];
    host.openSnapshot.mockResolvedValue({ source: report, taken: NOON, hash: "", parts });
    await user.click(screen.getByTestId("citation"));
    expect((await screen.findAllByTestId("page-rule")).map((rule) => rule.textContent)).toEqual([
      "p. 1",
      "p. 2",
      "p. 3",
    ]);
    expect(screen.getByTestId("claim")).toHaveTextContent("p. 2");
    expect(screen.getByTestId("evidence")).toHaveTextContent(/By A. Thorne.*Published 1984-05-01/);
    expect(screen.queryByText(/Passage 1 of/)).toBeNull();
  });
});

describe("a session's files", () => {
  const steps = [
    call({ files: ["downloads/tides.csv"] }),
    call({ id: 2, subject: "mill", files: ["downloads/tides.csv"] }),
  ];

  it("shows an attachment that was not read as no source", async () => {
    await openTurn({ unread_files: ["attachments/photo.png"] });
    expect(screen.getByTestId("unread-file")).toHaveTextContent(/^photo\.pngkept, not read$/);
  });

  it("lists each once under the answer, saves it and opens its folder", async () => {
    const { host, user } = await openTurn({ steps });
    host.saveFile.mockResolvedValueOnce(null).mockResolvedValueOnce("/docs/tides.csv");
    await user.click(screen.getByTestId("save-file"));
    expect(screen.queryByText(/Saved to/)).toBeNull();
    await user.click(screen.getByTestId("save-file"));
    expect(host.saveFile).toHaveBeenLastCalledWith("a", "downloads/tides.csv");
    expect(screen.getByText("Saved to /docs/tides.csv")).toBeVisible();
    await user.click(screen.getByTestId("open-workspace"));
    expect(host.openWorkspace).toHaveBeenCalledWith("a");
  });

  it("lists them in the step that saved them", async () => {
    const { user } = await openTurn({ status: "running", steps });
    await user.click(screen.getByText("Searching for “tides”"));
    expect(within(screen.getByTestId("timeline")).getByTestId("file")).toHaveTextContent("tides.csv");
  });
});
