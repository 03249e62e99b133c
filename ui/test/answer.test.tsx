import { act, fireEvent, screen, waitFor, within } from "@testing-library/react";
import { describe, expect, it, vi } from "vitest";
import type { Block } from "../src/bindings/Block";
import { check, cite, draftEvent, heading, NOON, paragraph, source, text } from "./support/fixtures";
import { openTurn } from "./support/window";

const PAST_PREVIEW_DELAY_MS = 300;
const answer = () => screen.getByTestId("answer");
const formula = (tex: string): Block => ({ type: "formula", tex });

describe("what a model wrote", () => {
  it("stays text, even if it is markup", async () => {
    const markup = '<img src="x.png"><script>run()</script> **costs $59 (save $100)**';
    await openTurn({
      question: markup,
      blocks: [paragraph(0, text(markup)), { type: "code", language: "html", text: markup }],
    });
    await waitFor(() => expect(answer().querySelector(".hljs-tag")).not.toBeNull());
    expect(answer().querySelector("p")).toHaveTextContent(markup);
    expect(answer().querySelector("pre")).toHaveTextContent(markup);
    expect(screen.getByTestId("turn").querySelector("img, script, strong")).toBeNull();
  });

  it("cannot link or load anything from a formula", async () => {
    await openTurn({ blocks: [formula("\\href{https://example.org}{x} \\includegraphics{x.png}")] });
    await waitFor(() => expect(answer().querySelector(".katex")).not.toBeNull());
    expect(answer().querySelector("a, img, [href]")).toBeNull();
  });

  it("shows the source of a broken or endless formula", async () => {
    const bad = ["\\frac{1}{", "\\def\\a{\\a}\\a"];
    await openTurn({ blocks: ["x^2", ...bad].map(formula) });
    await waitFor(() => expect(answer().querySelectorAll(".katex")).toHaveLength(1));
    expect([...answer().querySelectorAll("code")].map((code) => code.textContent)).toEqual(bad);
  });

  it("links only through the system's browser", async () => {
    const { host, user } = await openTurn(
      {
        blocks: [paragraph(0, text("here", { link: "https://example.org/1" }))],
        sentences: [check(0)],
      },
      [source(1)],
    );
    const link = screen.getByRole("link");
    await user.click(link);
    await user.keyboard("{Enter}");
    fireEvent(link, new MouseEvent("auxclick", { bubbles: true, button: 1 }));
    expect(host.openLink.mock.calls).toEqual(Array(3).fill(["https://example.org/1"]));
    expect(link).not.toHaveAttribute("href");
  });

  it("is not drawn again while later blocks stream", async () => {
    const { host } = await openTurn({ status: "running" });
    const read = vi.fn(() => [{ index: 0, content: [text("Finished.")] }]);
    const finished = Object.defineProperty({ type: "paragraph" }, "sentences", { get: read }) as Block;
    act(() => host.emit(draftEvent("a", 0, [finished, paragraph(1, text("Str"))])));
    read.mockClear();
    act(() => host.emit(draftEvent("a", 1, [paragraph(1, text("Streaming."))])));
    expect(answer()).toHaveTextContent("Finished.Streaming.");
    expect(read).not.toHaveBeenCalled();
  });
});

describe("a citation", () => {
  const span = { start: 7, end: 22 };
  const cited = {
    answer: "The Moon pulls [1].",
    blocks: [paragraph(0, text("The Moon pulls "), cite(1), text("."))],
    sentences: [check(0, { evidence: [{ source: 1, snapshot: 4, span, text: "Gravity does it" }] })],
  };

  it("previews its passage, opens it, and gets the focus back on Escape", async () => {
    const { host, user } = await openTurn(cited, [source(1)]);
    const parts = [
      { text: "Tides. ", highlighted: false },
      { text: "Gravity does it", highlighted: true },
    ];
    host.openSnapshot.mockResolvedValue({ source: source(1, { kind: "snippet" }), taken: NOON, hash: "", parts });
    const chip = screen.getByTestId("citation");

    act(() => chip.focus());
    await waitFor(() => expect(chip).toHaveAccessibleDescription(/Page 1.*example\.org.*Gravity does it/));
    await user.keyboard("{Enter}");
    expect(await screen.findByTestId("passage")).toHaveTextContent("Gravity does it");
    expect(host.openSnapshot).toHaveBeenCalledWith("a", 4, [span]);
    expect(screen.getByTestId("evidence")).toHaveTextContent("The page was not opened.");

    await user.keyboard("{Escape}");
    expect(screen.queryByTestId("evidence")).toBeNull();
    expect(chip).toHaveFocus();
  });

  it("holds the closing marks after it on its line, and loses none", async () => {
    await openTurn({ blocks: [paragraph(0, text("Tides "), cite(1), text("): two a day"))] }, [source(1)]);
    expect(screen.getByTestId("citation").closest(".citation-group")).toHaveTextContent(/\):$/);
    expect(answer().textContent?.replaceAll("\u2060", "")).toBe("Tides1): two a day");
  });

  it("leaves no preview behind after a quick click", async () => {
    const { host, user } = await openTurn(cited, [source(1)]);
    host.openSnapshot.mockResolvedValue({ source: source(1), taken: NOON, hash: "", parts: [] });
    await user.click(screen.getByTestId("citation"));
    await act(() => new Promise((resolve) => setTimeout(resolve, PAST_PREVIEW_DELAY_MS)));
    await user.click(screen.getByTestId("source"));
    expect(screen.queryByText("Gravity does it")).toBeNull();
  });

  it("opens the source's own snapshot when it has no passage, and shows why that failed", async () => {
    const { host, user } = await openTurn({ blocks: [heading(0, cite(1))] }, [source(1, { snapshot: 3 })]);
    host.openSnapshot.mockRejectedValue({ code: "database", params: { path: "h.db", detail: "locked" } });
    await user.click(screen.getByTestId("citation"));
    expect(host.openSnapshot).toHaveBeenCalledWith("a", 3, []);
    expect(await within(screen.getByTestId("evidence")).findByTestId("problem")).toHaveTextContent("locked");
  });

  it("is no chip if its source does not exist, or did not when it was written", async () => {
    const blocks = [paragraph(0, cite(9)), paragraph(1, cite(2))];
    await openTurn({ blocks, sentences: [check(1, { flags: ["no_such_source"] })] }, [source(2)]);
    expect(screen.getAllByRole("img", { name: /does not exist/ })).toHaveLength(2);
    expect(screen.queryByTestId("citation")).toBeNull();
    expect(screen.queryByTestId("source")).toBeNull();
  });

  it("is copied with its reference, and no other", async () => {
    const { host, user } = await openTurn(cited, [source(1), source(2)]);
    host.answerWithMarks.mockResolvedValue("The Moon pulls [1].");
    await user.click(screen.getByRole("button", { name: /Copy the answer/ }));
    expect(await navigator.clipboard.readText()).toBe(
      "The Moon pulls [1].\n\n**References**\n\n- [1] Page 1 <https://www.example.org/1>\n",
    );
  });
});
