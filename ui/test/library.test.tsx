import { act, fireEvent, screen, waitFor, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { LibraryHit } from "../src/bindings/LibraryHit";
import type { LibraryView } from "../src/bindings/LibraryView";
import { settingsView } from "./support/fixtures";
import { later, scriptedHost, untilCancelled } from "./support/host";
import { emptyLibrary, hit, library, paper, root } from "./support/library";
import { openTurn, openWindow, type Window } from "./support/window";

const READING = { stage: "reading", progress: { done: 2, total: 9 }, file: "/home/papers/mill.pdf" } as const;

async function openLibrary(view = library(), host = scriptedHost()): Promise<Window> {
  host.readLibrary.mockResolvedValue(view);
  const window = await openWindow(host);
  await window.user.click(screen.getByTestId("open-library"));
  return window;
}

describe("adding and removing", () => {
  it("teaches when empty, adds a folder and follows its indexing", async () => {
    const { host, user } = await openLibrary(emptyLibrary());
    expect(screen.getByTestId("library-empty")).toBeVisible();
    host.pickFolder.mockResolvedValueOnce(null).mockResolvedValueOnce("/home/papers");
    host.addToLibrary.mockResolvedValue(null);
    host.readLibrary.mockResolvedValue(library({ indexing: READING }));
    await user.click(screen.getByTestId("library-add-folder"));
    await user.click(screen.getByTestId("library-add-folder"));
    expect(host.addToLibrary).toHaveBeenCalledExactlyOnceWith(["/home/papers"], null);
    expect(screen.getByTestId("library-progress")).toHaveTextContent(/2 of 9.*mill\.pdf/);
    act(() => host.index(library({ roots: [root({ documents: 8, unread: 1 })] })));
    expect(screen.queryByTestId("library-progress")).toBeNull();
    expect(screen.getByTestId("library-root")).toHaveTextContent("8 documents · 1 could not be read");
  });

  it("does not let a late reply bring back indexing that has ended", async () => {
    const { host } = await openLibrary();
    const reply = later<LibraryView>();
    host.addToLibrary.mockResolvedValue(null);
    host.readLibrary.mockClear().mockReturnValue(reply.promise);
    act(() => host.drag({ type: "drop", paths: ["/a.pdf"] }));
    await waitFor(() => expect(host.readLibrary).toHaveBeenCalled());
    act(() => host.index(library()));
    await act(async () => reply.resolve(library({ indexing: READING })));
    expect(screen.queryByTestId("library-progress")).toBeNull();
  });

  it("takes dropped files only while it shows", async () => {
    const { host, user } = await openLibrary();
    host.addToLibrary.mockResolvedValue(null);
    await act(async () => host.drag({ type: "drop", paths: ["/a.pdf"] }));
    await user.click(screen.getByTestId("new-session"));
    await act(async () => host.drag({ type: "drop", paths: ["/b.pdf"] }));
    expect(host.addToLibrary).toHaveBeenCalledExactlyOnceWith(["/a.pdf"], null);
    expect(screen.getByRole("list", { name: "Attachments" })).toHaveTextContent(/^b\.pdf$/);
  });

  it("says that a disk is missing, and that removing leaves the files", async () => {
    const { host, user } = await openLibrary(library({ roots: [root({ is_missing: true })] }));
    host.removeFromLibrary.mockResolvedValue(emptyLibrary());
    expect(screen.getByTestId("library-root")).toHaveTextContent("Is its disk connected?");
    await user.click(screen.getByTestId("library-remove"));
    expect(screen.getByRole("alertdialog")).toHaveTextContent("The files themselves stay");
    expect(host.removeFromLibrary).not.toHaveBeenCalled();
    await user.click(screen.getByTestId("confirm"));
    expect(host.removeFromLibrary).toHaveBeenCalledWith("/home/papers", null);
    expect(screen.getByTestId("library-empty")).toBeVisible();
  });

  it("is offered by a problem of the library", async () => {
    const { user } = await openTurn({ status: "failed", error: { code: "library_empty" } });
    await user.click(screen.getByRole("button", { name: "Open the library" }));
    expect(screen.getByTestId("library-view")).toBeVisible();
  });
});

describe("the lists", () => {
  it("pages, filters from the first page, and steps back when the list shrinks", async () => {
    const host = scriptedHost();
    let papers = Array.from({ length: 25 }, (_, index) => paper(index + 1));
    host.listLibrary.mockImplementation(async ({ filter, offset, limit }) => {
      const all = papers.filter(({ title }) => title.includes(filter));
      return { documents: all.slice(offset, offset + limit), total: all.length, unread: 0 };
    });
    const { user } = await openLibrary(library(), host);
    await user.click(await screen.findByRole("button", { name: "Next page" }));
    await user.click(screen.getByRole("button", { name: "Next page" }));
    expect(await screen.findByText("21–25 of 25")).toBeVisible();
    papers = papers.slice(0, 19);
    act(() => host.index(library()));
    expect(await screen.findByText("11–19 of 19")).toBeVisible();
    await user.type(screen.getByTestId("library-filter"), "Paper 1");
    expect(await screen.findByText("1–10 of 11")).toBeVisible();
  });

  it("gives each unread file its reason and hint", async () => {
    const host = scriptedHost();
    const broken = paper(2, { problem: { code: "document_broken", params: { name: "<b>.docx", detail: "no zip" } } });
    host.listLibrary.mockResolvedValue({ documents: [broken], total: 1, unread: 1 });
    await openLibrary(library({ unread: 1 }), host);
    expect(await screen.findByTestId("library-unread")).toHaveTextContent(/<b>\.docx is damaged.*save it again/);
    expect(screen.queryByTestId("library-document")).toBeNull();
  });
});

describe("searching", () => {
  it("waits for an input method to finish", async () => {
    const { host } = await openLibrary();
    host.searchLibrary.mockResolvedValue([]);
    const box = screen.getByTestId("library-search");
    fireEvent.compositionStart(box);
    fireEvent.change(box, { target: { value: "chao'xi" } });
    await act(() => new Promise((resolve) => setTimeout(resolve, 400)));
    fireEvent.change(box, { target: { value: "潮汐" } });
    fireEvent.compositionEnd(box);
    expect(await screen.findByText(/No passage matches/)).toBeVisible();
    expect(host.searchLibrary).toHaveBeenCalledExactlyOnceWith("潮汐", null);
  });

  it("drops a reply that was overtaken", async () => {
    const { host, user } = await openLibrary();
    const slow = later<LibraryHit[]>();
    host.searchLibrary.mockImplementation(async (query) => (query === "tide" ? slow.promise : [hit("mill")]));
    await user.type(screen.getByTestId("library-search"), "tide");
    await waitFor(() => expect(host.searchLibrary).toHaveBeenCalledWith("tide", null));
    await user.keyboard(" mill");
    await screen.findByTestId("library-hit");
    await act(async () => slow.resolve([hit("tide")]));
    expect(screen.getByTestId("library-hit")).toHaveTextContent("About mill");
  });

  it("opens a hit at its passage, and gives the focus back", async () => {
    const { host, user } = await openLibrary();
    const found = hit("tides", { place: { type: "slide", number: 4 } });
    host.searchLibrary.mockResolvedValue([found]);
    host.openDocument.mockResolvedValue({
      document: paper(1),
      parts: found.parts,
      original: { name: "a.pptx", pages: 0 },
    });
    await user.type(screen.getByTestId("library-search"), "tides");
    const row = await screen.findByTestId("library-hit");
    expect(row).toHaveTextContent("slide 4");
    await user.click(row);
    expect(host.openDocument).toHaveBeenCalledWith(1, [found.span]);
    expect(await screen.findByTestId("passage")).toHaveTextContent("tides");
    await user.click(screen.getByTestId("open-original"));
    expect(host.openOriginal).toHaveBeenCalledWith({ type: "library", document: 1 });
    await user.keyboard("{Escape}");
    expect(row).toHaveFocus();
  });
});

describe("the options", () => {
  it("downloads search by meaning with progress, and cancels", async () => {
    const { host, user } = await openLibrary();
    host.setupPart.mockReturnValue(untilCancelled(host));
    const part = within(screen.getByTestId("embedder"));
    await user.click(part.getByRole("button", { name: "Download" }));
    const progress = { done: 100e6, total: 470e6 };
    act(() => host.progress({ part: "embedder", stage: "downloading", progress }));
    expect(part.getByTestId("setup-progress")).toHaveTextContent("100 MB of 470 MB");
    host.readSettings.mockResolvedValue(settingsView({}, { downloads: { embedder: progress } }));
    await user.click(part.getByTestId("cancel-setup"));
    expect(host.cancelSetup).toHaveBeenCalledWith("embedder");
    expect(await part.findByRole("button", { name: "Resume" })).toBeVisible();
  });

  it("says whether Tesseract was found, but not while it is switched off", async () => {
    const { host, user } = await openLibrary();
    expect(screen.getByTestId("ocr-switch")).toHaveAccessibleDescription(/not installed/);
    host.saveOcr.mockResolvedValue(settingsView({ library: { ocr: false } }));
    await user.click(screen.getByTestId("ocr-switch"));
    expect(host.saveOcr).toHaveBeenCalledWith(false);
    expect(screen.getByTestId("ocr-switch")).toHaveAccessibleDescription(/^Off/);
  });
});
