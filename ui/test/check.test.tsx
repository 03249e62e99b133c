import { act, render, screen, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { Block } from "../src/bindings/Block";
import type { Event } from "../src/bindings/Event";
import type { Evidence } from "../src/bindings/Evidence";
import type { SentenceCheck } from "../src/bindings/SentenceCheck";
import type { Turn } from "../src/bindings/Turn";
import { Pointed } from "../src/check/Pointed";
import { applyEvent, beginLoad, EMPTY_THREAD, finishLoad } from "../src/state/thread";
import {
  check,
  checked,
  cite,
  draftEvent,
  NOON,
  paragraph,
  session,
  source,
  text,
  turn,
  turnEvent,
  verdictsEvent,
} from "./support/fixtures";
import { openTurn, type Window } from "./support/window";

const PASSAGES = ["", "The mill is old.", "The mill closed in 1957."];
const evidence = (id: number): Evidence => ({
  source: id,
  snapshot: id,
  span: { start: 0, end: 9 },
  text: `${PASSAGES[id]}`,
});
const texts = (elements: HTMLElement[]) => elements.map((element) => element.textContent);
const marks = () => screen.queryAllByTestId("mark");

const OLD = check(0, { text: "It is old.", sources: [1], evidence: [evidence(1)] });
const CLOSED = check(1, {
  text: "It closed in 1975.",
  sources: [1, 2],
  verdict: "unsupported",
  flags: ["conflict"],
  differences: [{ flag: "conflict", claim: "1975", source: "1957" }],
  evidence: [evidence(1), evidence(2)],
});
const ANSWER = {
  blocks: [
    paragraph(0, text("It is old "), cite(1), text(".")),
    paragraph(1, text("It closed in 1975 "), cite(1), cite(2), text(".")),
  ],
  sentences: [OLD, CLOSED],
  summary: checked(1, 2),
};

async function openAnswer(changes: Partial<Turn> = {}): Promise<Window> {
  const window = await openTurn({ ...ANSWER, ...changes }, [
    source(1, { published: "2024-10-07T08:00:00Z" }),
    source(2),
  ]);
  window.host.openSnapshot.mockImplementation(async (_, id) => {
    return { source: source(id), taken: NOON, hash: "", parts: [{ text: `${PASSAGES[id]}`, highlighted: true }] };
  });
  return window;
}

function verdicts(sentences: SentenceCheck[]): Event {
  return verdictsEvent("a", { ...ANSWER, sentences, summary: checked(2, 2) });
}

describe("a mark", () => {
  it.each<[Partial<SentenceCheck>, string[]]>([
    [{}, []],
    [{ flags: ["snippet_only"] }, []],
    [{ is_claim: false, verdict: "uncited" }, []],
    [{ verdict: "partial" }, ["Partly found"]],
    [{ verdict: "uncited" }, ["No source given"]],
    [{ verdict: "unchecked" }, ["Not checked"]],
    [{ verdict: "unsupported", flags: ["conflict"] }, ["The source says otherwise"]],
    [{ is_claim: false, flags: ["no_such_source"] }, ["Has a note\nIt cites a source that does not exist"]],
    [
      { verdict: "unsupported", flags: ["number"], differences: [{ flag: "number", claim: "42", source: null }] },
      ["Not found in source\n42 is not in the source"],
    ],
  ])("on %j says %j", async (changes, labels) => {
    await openTurn({ blocks: [paragraph(0, text("Words."))], sentences: [check(0, changes)] });
    expect(marks().map((mark) => mark.getAttribute("aria-label"))).toEqual(labels);
  });

  it("has a shape for each kind, in table rows too", async () => {
    const kinds = ["unsupported", "partial", "uncited", "unchecked"] as const;
    const sentences = [...kinds.map((verdict, index) => check(index, { verdict })), { ...CLOSED, index: 4 }];
    const rows = sentences.map(({ index }) => ({ index, cells: [[text("a")], [text("b")]] }));
    const table: Block = { type: "table", align: ["left", "left"], head: [[], []], rows };
    await openTurn({ blocks: [table], sentences });
    expect(marks().map((mark) => mark.dataset.verdict)).toEqual([...kinds, "unsupported"]);
    expect(new Set(marks().map((mark) => mark.querySelector("svg")?.innerHTML)).size).toBe(5);
  });

  it("opens, by keyboard, the claim beside the passage that says otherwise", async () => {
    const { user } = await openAnswer();
    act(() => marks()[0]?.focus());
    await user.keyboard("{Enter}");
    expect(await screen.findByTestId("passage")).toHaveTextContent("The mill closed in 1957.");
    expect(texts(screen.getAllByTestId("difference"))).toEqual(["1975", "1957"]);
    expect(screen.getByTestId("evidence")).toHaveTextContent(/Compared as text.*“1957”, not “1975”.*Copy saved on Mar/);

    await user.click(within(screen.getByTestId("claim")).getByRole("button", { name: "Source 1" }));
    expect(await screen.findByTestId("passage")).toHaveTextContent("The mill is old.");
    await user.keyboard("{Escape}");
    expect(marks()[0]).toHaveFocus();
  });

  it("opens a sentence that has no passage", async () => {
    const { host, user } = await openAnswer({ sentences: [check(0, { text: "It is old.", verdict: "uncited" })] });
    await user.click(screen.getByTestId("mark"));
    expect(screen.getByTestId("evidence")).toHaveTextContent(/No source givenIt is old\..*no passage/);
    expect(host.openSnapshot).not.toHaveBeenCalled();
  });
});

it.each([
  [[], "The model cited nothing here. Footnote added [1]."],
  [[7], "The model cited [7]. Footnote changed that to [1]."],
])("tells of a citation that was written as %j", async (written, line) => {
  const { user } = await openAnswer({ blocks: ANSWER.blocks.slice(0, 1), sentences: [{ ...OLD, written }] });
  await user.click(screen.getByTestId("citation"));
  expect(screen.getByTestId("claim")).toHaveTextContent(line);
});

it("opens the summary to the claims, and each claim to its passage", async () => {
  const { user } = await openAnswer({ sentences: [OLD, CLOSED, check(2, { is_claim: false })] });
  await user.click(screen.getByRole("button", { name: "1 of 2 sentences found in their sources" }));
  const rows = screen.getAllByTestId("checked-sentence");
  expect(texts(rows)).toEqual(["It is old.Found in source", "It closed in 1975.The source says otherwise"]);
  await user.click(screen.getByRole("button", { name: /It is old/ }));
  expect(await screen.findByTestId("passage")).toHaveTextContent("The mill is old.");
});

it("gives an answer that used no source one quiet note", async () => {
  const sentences = [check(0, { is_claim: false, verdict: "uncited" })];
  await openAnswer({ sentences, summary: { code: "no_source_used" } });
  expect(screen.getByTestId("check-summary")).toHaveTextContent("used no source");
  expect(marks()).toEqual([]);
});

it("lists a source with its site, its date and what cites it", async () => {
  const { user } = await openAnswer();
  expect(screen.getAllByTestId("source")[0]).toHaveTextContent(/Page 1example\.org · 2024-10-07$/);
  await user.click(screen.getByRole("button", { name: "Cited by 2 sentences" }));
  await user.click(screen.getByRole("button", { name: /It closed in 1975/ }));
  expect(await screen.findByTestId("passage")).toHaveTextContent("The mill is old.");
});

it("does not draw a link that was never opened as a link", async () => {
  const [madeUp, opened] = ["https://example.org/made-up", "https://example.org/1"];
  const differences = [{ flag: "unopened_link", claim: madeUp, source: null } as const];
  await openAnswer({
    blocks: [paragraph(0, text("this", { link: madeUp }), text("that", { link: opened }))],
    sentences: [check(0, { flags: ["unopened_link"], differences })],
  });
  expect(texts(screen.getAllByRole("link"))).toEqual(["that"]);
  expect(screen.getByRole("img", { name: `${madeUp} was never opened` })).toBeVisible();
});

describe("a link that no check covers", () => {
  const links = [
    text("made up", { link: "https://example.org/1?secret" }),
    text("read", { link: "https://example.org/1/" }),
    text("added to", { link: "https://example.org/1#secret" }),
    text("fragment", { link: "#history" }),
  ];
  const heading: Block = { type: "heading", index: 1_000_000, level: 2, content: links };

  it.each<[string, Block]>([
    ["a heading", heading],
    ["a table's head", { type: "table", align: ["left"], head: [links], rows: [] }],
    ["a sentence that is not checked yet", paragraph(0, ...links)],
  ])("leads only to a source's page in %s", async (_, block) => {
    await openTurn({ blocks: [block] }, [source(1)]);
    expect(texts(screen.getAllByRole("link"))).toEqual(["read"]);
    expect(texts(screen.getAllByTestId("unopened-link"))).toEqual(["made up", "added to", "fragment"]);
  });

  it("is left alone in the user's own draft", async () => {
    await openTurn({ job: "check_draft", blocks: [heading] });
    expect(screen.getByRole("link", { name: "made up" })).toBeVisible();
  });
});

describe("a mended answer", () => {
  it("stays, with its marks, until the first words of the next version", async () => {
    const { host } = await openAnswer({ status: "running" });
    act(() => host.emit(draftEvent("a", 0, [], "Let me see.")));
    expect(marks()).toHaveLength(1);
    act(() => host.emit(draftEvent("a", 0, [paragraph(1, text("It closed in 1957."))])));
    expect(screen.getByTestId("answer")).toHaveTextContent(/^It closed in 1957\.$/);
    expect(marks()).toEqual([]);
    expect(screen.queryByTestId("check-summary")).toBeNull();
  });

  it("shows and hides its first version, which has its own marks", async () => {
    const { user } = await openAnswer({ sentences: [OLD, check(1)], first_version: ANSWER });
    await user.click(screen.getByTestId("first-version"));
    await user.click(within(screen.getByTestId("first-answer")).getByTestId("mark"));
    expect(screen.getByTestId("claim")).toHaveTextContent("It closed in 1975.");
    await user.click(screen.getByTestId("first-version"));
    expect(marks()).toEqual([]);
  });
});

describe("later verdicts", () => {
  it("change the marks, the summary and the open claim, and load nothing again", async () => {
    const { host, user } = await openAnswer();
    await user.click(screen.getByTestId("mark"));
    await screen.findByTestId("passage");
    host.listSessions.mockClear();
    const passed: SentenceCheck = { ...CLOSED, verdict: "supported", flags: [], differences: [], method: "local" };
    act(() => host.emit(verdicts(structuredClone([OLD, passed]))));
    expect(marks()).toEqual([]);
    expect(screen.getByTestId("check-summary")).toHaveTextContent("2 of 2");
    expect(screen.getByTestId("claim")).toHaveTextContent("Found in sourceRead by the local checker");
    expect(host.openSnapshot).toHaveBeenCalledOnce();
    expect(host.listSessions).not.toHaveBeenCalled();
  });

  it("leave a newer turn and its draft as they are", () => {
    const events = [
      turnEvent("a", {}),
      turnEvent("a", { id: 2, previous: 1, status: "running" }),
      draftEvent("a", 0, []),
    ];
    const before = events.reduce(applyEvent, EMPTY_THREAD);
    const patched = turn({ ...ANSWER, sentences: [OLD], summary: checked(2, 2) });
    expect(applyEvent(before, verdicts([OLD]))).toEqual({ ...before, turns: [patched, before.turns[1]] });
  });

  it("survive a load that they overtook", () => {
    const loading = applyEvent(beginLoad(EMPTY_THREAD), verdicts([OLD]));
    expect(finishLoad(loading, session("a", [turn()])).turns[0]?.sentences).toEqual([OLD]);
  });
});

it.each([
  ["15, 2.5, 5.1 and 5.", ["5"], "15, 2.5, 5.1 and <5>."],
  ["Nothing is not noted", ["not"], "Nothing is <not> noted"],
  ["始建于1821年", ["1821年", "1821"], "始建于<1821年>"],
  ["unsafe", ["safe", "", "absent"], "un<safe>"],
])("points out, in %s, %j", (sentence, parts, expected) => {
  const { container } = render(<Pointed text={sentence} parts={parts} />);
  expect(container.innerHTML.replace(/<strong[^>]*>(.*?)<\/strong>/g, "<$1>")).toBe(expected);
});
