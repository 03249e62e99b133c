import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { afterEach, describe, expect, it, vi } from "vitest";
import type { CitedCell } from "../src/bindings/CitedCell";
import type { SentenceCheck } from "../src/bindings/SentenceCheck";
import type { Turn } from "../src/bindings/Turn";
import {
  check,
  checked,
  cite,
  evidence,
  FIRST_HEADING,
  heading,
  NOON,
  paragraph,
  source,
  text,
} from "./support/fixtures";
import { later } from "./support/host";
import { openTurn, type Window } from "./support/window";

const SOURCES = [source(1), source(2), source(3, { kind: "table" })];
const TABLE = "Region | 2023 | 2024\nNorth | 12 | 15\nSouth | 7 | 9";
const MATCHING: Partial<SentenceCheck> = { verdict: "unchecked", flags: ["words_match"] };

const field = screen.getByTestId;
const texts = (id: string) => screen.queryAllByTestId(id).map((element) => element.textContent);

/** An answer of one sentence, which cites what its check says. Every snapshot holds the table. */
async function openSentence(changes: Partial<SentenceCheck>, turn: Partial<Turn> = {}): Promise<Window> {
  const sentence = check(0, { text: "It is old.", sources: [1], evidence: [evidence(1, "Region")], ...changes });
  const blocks = [paragraph(0, text("It is old"), ...sentence.sources.map(cite), text("."))];
  const window = await openTurn(
    { answer: "It is old.", blocks, sentences: [sentence], summary: checked(1, 1), ...turn },
    SOURCES,
  );
  window.host.openSnapshot.mockImplementation(async (_, id, spans) => {
    const edges = [0, ...spans.flatMap(({ start, end }) => [start, end])];
    const parts = edges.map((edge, index) => ({
      text: TABLE.slice(edge, edges[index + 1]),
      highlighted: index % 2 === 1,
      page: null,
    }));
    return { source: SOURCES[id - 1] ?? source(id), taken: NOON, hash: "", parts };
  });
  return window;
}

describe("a quiet state", () => {
  it.each<[Partial<SentenceCheck>, string, string]>([
    [MATCHING, "Words match the source", "Its meaning was not checked"],
    [{ flags: ["imported"] }, "Found in source", "came with an imported file"],
    [
      { is_claim: false, verdict: "unchecked", aside: "conclusion" },
      "A conclusion from the other sentences",
      "It is old.",
    ],
    [
      { derivations: [{ claim: "164", formula: "1957 − 1793" }] },
      "Found in source",
      "164 was recalculated as 1957 − 1793",
    ],
  ])("%j has no mark, and is told in the list and the card", async (changes, standing, remark) => {
    const { user } = await openSentence(changes);
    expect(screen.queryByTestId("mark")).toBeNull();
    await user.click(field("check-summary"));
    expect(texts("checked-sentence")).toEqual([`It is old.${standing}`]);
    await user.click(field("checked-sentence"));
    expect(field("claim")).toHaveTextContent(standing);
    expect(field("claim")).toHaveTextContent(remark);
  });

  it("is not called found when something else marks the sentence", async () => {
    await openSentence({ ...MATCHING, flags: ["words_match", "unopened_link"] });
    expect(field("mark")).toHaveAccessibleName(/^Has a note/);
  });

  it("has its own count in a draft, as have the sentences that are being read", async () => {
    const sentences = [
      check(0, MATCHING),
      check(1, { ...MATCHING, flags: ["words_match", "name"] }),
      check(2, { verdict: "unsupported" }),
      check(3, { is_claim: false, aside: "assumption" }),
    ];
    await openTurn({ job: "check_draft", sentences, is_checking: true });
    expect([...field("draft-counts").children].map((item) => item.textContent)).toEqual([
      "2 with matching words, meaning not checked",
      "0 partly found",
      "0 not found",
      "0 where the source says otherwise",
      "1 being checked",
    ]);
  });
});

describe("a table's cells", () => {
  const cell = (text: string, row: string, column: string): CitedCell => {
    const start = TABLE.lastIndexOf(text);
    return { span: { start, end: start + text.length }, text, row, column };
  };
  const cells = [cell("9", "", "2024"), cell("12", "North", "2023")];
  const IN_CELLS = { sources: [3], evidence: [{ ...evidence(3, "North | 12 | 15"), cells }] };
  const LINES = ["Column “2024”: 9", "Row “North”, column “2023”: 12"];

  it("are highlighted by themselves, under their headers, ahead of the grid", async () => {
    const { user } = await openSentence(IN_CELLS);
    await user.click(field("citation"));
    const marks = await screen.findAllByTestId("passage");
    expect(marks.map((mark) => `${mark.dataset.column}: ${mark.textContent}`)).toEqual(["2023: 12", "2024: 9"]);
    expect(texts("cited-cell")).toEqual(LINES);
    expect(field("whole-table")).toHaveAttribute("aria-expanded", "false");
  });

  it("are named in a chip's preview", async () => {
    const { user } = await openSentence(IN_CELLS);
    await user.hover(field("citation"));
    await waitFor(() => expect(texts("cited-cell")).toEqual(LINES));
  });

  it("are named in a quoted passage", async () => {
    const { user } = await openSentence(IN_CELLS, { job: "check_draft" });
    await user.click(field("draft-claims"));
    expect(field("quoted")).toHaveTextContent(LINES.join(""));
  });
});

describe("a heading", () => {
  it("is marked like a sentence, and leads to its passage", async () => {
    const blocks = [heading(0, text("History")), heading(1, text("Closed in 1975"))];
    const { user } = await openSentence({ index: FIRST_HEADING + 1, sources: [], verdict: "unsupported" }, { blocks });
    await user.click(within(screen.getByRole("heading", { name: /Closed in 1975/ })).getByTestId("mark"));
    expect(await screen.findByTestId("passage")).toHaveTextContent("Region");
    expect(screen.getAllByTestId("mark")).toHaveLength(1);
  });

  it("does not make a made-up link safe by being checked", async () => {
    const blocks = [heading(0, text("In 1957", { link: "https://example.org/made-up" }))];
    await openSentence({ index: FIRST_HEADING }, { blocks });
    expect(texts("unopened-link")).toEqual(["In 1957"]);
  });
});

describe("the closest passage of a sentence that cites nothing", () => {
  const UNCITED: Partial<SentenceCheck> = { sources: [], verdict: "uncited" };

  it("is shown, and is not counted as a citation", async () => {
    const blocks = [paragraph(0, text("It is old.")), paragraph(1, cite(1))];
    const { user } = await openSentence(UNCITED, { blocks });
    expect(screen.queryByTestId("cited-by")).toBeNull();
    await user.click(field("mark"));
    expect(await screen.findByTestId("passage")).toHaveTextContent("Region");
    expect(field("closest-passage")).toBeVisible();
  });

  it("is quoted without a citation's chip", async () => {
    const { user } = await openSentence(UNCITED, { job: "check_draft" });
    await user.click(field("draft-claims"));
    expect(field("quoted")).toHaveTextContent("Closest passage, not cited: example.org");
    expect(screen.queryByTestId("citation")).toBeNull();
  });
});

describe("a cited source with no close passage", () => {
  it("opens with no highlight, and not at another source's passage", async () => {
    const { host, user } = await openSentence({ sources: [1, 2] });
    await user.click(screen.getByRole("button", { name: /^Source 2/ }));
    expect(host.openSnapshot).toHaveBeenCalledExactlyOnceWith("a", 2, []);
    expect(field("no-close-passage")).toBeVisible();
    await user.click(within(field("claim")).getByRole("button", { name: "Source 1" }));
    expect(await screen.findByTestId("passage")).toHaveTextContent("Region");
    expect(screen.queryByTestId("no-close-passage")).toBeNull();
  });

  it("opens from the mark, and lists the sentence as citing it", async () => {
    const { host, user } = await openSentence({ sources: [2], verdict: "unsupported", evidence: [] });
    await user.click(field("mark"));
    expect(host.openSnapshot).toHaveBeenCalledExactlyOnceWith("a", 2, []);
    expect(field("cited-by")).toHaveTextContent("Cited by 1 sentence");
  });

  it("is not taken for the missing source beside it", async () => {
    const differences = [{ flag: "no_such_source", claim: "[3]", source: null } as const];
    await openSentence({ sources: [2, 3], flags: ["no_such_source"], differences, evidence: [] });
    expect([texts("citation"), texts("missing-citation")]).toEqual([["2"], ["3?"]]);
  });
});

describe("a copy", () => {
  const MARKED = "It is old. **(✗ Not found in source)**";
  const copyButton = () => screen.getByRole("button", { name: /Copy the answer/ });
  afterEach(() => vi.unstubAllGlobals());

  it("has the marks that the host wrote", async () => {
    const { host, user } = await openSentence({ sources: [] });
    host.answerWithMarks.mockResolvedValue(MARKED);
    await user.click(copyButton());
    expect(host.answerWithMarks).toHaveBeenCalledExactlyOnceWith("a", 1);
    expect(await navigator.clipboard.readText()).toBe(MARKED);
  });

  it("begins within the click, before the host has replied", async () => {
    const { host } = await openSentence({ sources: [] });
    const reply = later<string>();
    host.answerWithMarks.mockReturnValue(reply.promise);
    const item = vi.fn(class {} as new (content: Record<string, Promise<Blob>>) => object);
    vi.stubGlobal("ClipboardItem", item);
    const write = vi.spyOn(navigator.clipboard, "write").mockResolvedValueOnce();
    fireEvent.click(copyButton());
    expect(write).toHaveBeenCalledOnce();
    reply.resolve("Four");
    await screen.findByRole("button", { name: "Copied" });
    expect(await item.mock.calls[0]?.[0]["text/plain"]).toMatchObject({ type: "text/plain", size: 4 });
  });

  it("tells of a failure, and does not copy the answer without its marks", async () => {
    const { host, user } = await openSentence({});
    await navigator.clipboard.writeText("before");
    host.answerWithMarks.mockRejectedValue({ code: "no_such_session", params: { session: "a" } });
    await user.click(copyButton());
    expect(await screen.findByTestId("problem")).toHaveAttribute("data-code", "no_such_session");
    expect(await navigator.clipboard.readText()).toBe("before");
  });

  it.each([
    [9, "It is old1. (✗ Not found in source: A name is not in the source)"],
    [5, "It is"],
  ])("of the first %i letters, selected by hand, is %j", async (length, copied) => {
    await openSentence({ verdict: "unsupported", flags: ["name"] });
    const words = screen.getByText("It is old").firstChild as Text;
    getSelection()?.setBaseAndExtent(words, 0, words, length);
    fireEvent.copy(field("answer"));
    expect(getSelection()?.toString()).toBe(copied);
    await waitFor(() => expect(field("answer")).toHaveTextContent(/^It is old1\.$/));
  });
});
