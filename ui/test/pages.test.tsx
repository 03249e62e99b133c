import { screen, waitFor } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import { check, cite, NOON, paragraph, source, text } from "./support/fixtures";
import { pageImage } from "./support/library";
import { openTurn, type Window } from "./support/window";

const span = { start: 6, end: 24 };
const report = source(1, { kind: "document", title: "Report", url: null, doi: "10.1000/a#1" });
const blocks = [paragraph(0, text("It closed."), cite(1))];
const of = { type: "snapshot", session: "a", snapshot: 1 };

describe("a PDF", () => {
  async function openReport(): Promise<Window> {
    const evidence = [{ source: 1, snapshot: 1, span, text: "It closed.", page: 2 }];
    const window = await openTurn({ blocks, sentences: [check(0, { sources: [1], evidence })] }, [report]);
    const parts = [
      { text: "Title", highlighted: false, page: 1 },
      { text: "The mill. ", highlighted: false, page: 2 },
      { text: "It closed.", highlighted: true, page: null },
      { text: "The end", highlighted: false, page: 3 },
    ];
    const original = { name: "report.pdf", pages: 3 };
    window.host.openSnapshot.mockResolvedValue({ source: report, taken: NOON, hash: "", parts, original });
    window.host.readPage.mockImplementation(async (_of, page) =>
      pageImage(page, page === 2 ? [{ x: 0.25, y: 0.5, width: 0.5, height: 0.02 }] : []),
    );
    return window;
  }

  it("opens on the real page of the passage, and turns pages", async () => {
    const { host, user } = await openReport();
    await user.click(screen.getByTestId("citation"));
    expect(await screen.findByTestId("page-mark")).toHaveStyle({ left: "25%", top: "50%" });
    expect(host.readPage).toHaveBeenCalledExactlyOnceWith(of, 2, [span]);
    await user.click(screen.getByTestId("next-page"));
    await user.click(screen.getByTestId("next-page"));
    expect(screen.getByTestId("page-number")).toHaveTextContent("Page 3 of 3");
    await waitFor(() => expect(screen.getByTestId("page-image")).toHaveAttribute("src", pageImage(3).image));
    await user.click(screen.getByTestId("previous-page"));
    await screen.findByTestId("page-mark");
    expect(host.readPage).toHaveBeenCalledTimes(2);
    await user.click(screen.getByTestId("show-text"));
    expect(screen.getByTestId("passage")).toHaveTextContent("It closed.");
    await user.click(screen.getByTestId("open-original"));
    expect(host.openOriginal).toHaveBeenCalledWith(of);
  });

  it("falls back to the text with the reason, and can try again", async () => {
    const { host, user } = await openReport();
    host.readPage.mockRejectedValueOnce({ code: "original_gone", params: { name: "report.pdf" } });
    await user.click(screen.getByTestId("citation"));
    expect(await screen.findByTestId("page-failure")).toHaveTextContent("report.pdf has been moved");
    expect(screen.getByTestId("passage")).toBeVisible();
    await user.click(screen.getByTestId("show-page"));
    expect(await screen.findByTestId("page-image")).toBeVisible();
  });

  it("lists the page and links the DOI under the answer", async () => {
    const { host, user } = await openReport();
    expect(screen.getByTestId("source")).toHaveTextContent("p. 2");
    await user.click(screen.getByRole("link", { name: "DOI" }));
    expect(host.openLink).toHaveBeenCalledWith("https://doi.org/10.1000/a%231");
  });
});

it("names the slide in a citation, its claim, the list and the snapshot", async () => {
  const place = { type: "slide", number: 4 } as const;
  const evidence = [{ source: 1, snapshot: 1, span, text: "It closed.", place }];
  const { host, user } = await openTurn({ blocks, sentences: [check(0, { sources: [1], evidence })] }, [report]);
  const parts = [
    { text: "Mills", highlighted: false, page: null, place: { type: "heading", text: "Mills" } as const },
    { text: "It closed.", highlighted: true, page: null, place },
  ];
  host.openSnapshot.mockResolvedValue({ source: report, taken: NOON, hash: "", parts });
  await user.click(screen.getByRole("button", { name: "Source 1: Report, slide 4" }));
  for (const id of ["place-rule", "claim", "source"])
    expect(await screen.findByTestId(id)).toHaveTextContent("slide 4");
  expect(screen.queryByTestId("open-original")).toBeNull();
});
