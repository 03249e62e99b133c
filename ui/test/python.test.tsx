import { act, fireEvent, screen, waitFor, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { CallStep } from "../src/bindings/CallStep";
import type { Step } from "../src/bindings/Step";
import { call, cite, NOON, paragraph, source, text, turnEvent } from "./support/fixtures";
import { openTurn } from "./support/window";

const CODE = 'import pandas\nprint("a  b")';
const field = screen.getByTestId;
const addresses = (): (string | null)[] => screen.getAllByTestId("figure").map((image) => image.getAttribute("src"));

function python(changes: Partial<CallStep> = {}): Step {
  return call({ tool: "run_python", arguments: { code: CODE }, ...changes });
}

function drawing(id: string, name: string): Step {
  return python({ exhibits: [{ type: "picture", id, name }], files: [name] });
}

describe("a step", () => {
  it("opens to its code, which can be copied, and to all that it printed", async () => {
    const output = `first\n${"x".repeat(60_000)}\nlast`;
    const steps = [python({ result: "abridged", exhibits: [{ type: "printout", output, errors: "A warning" }] })];
    const { user } = await openTurn({ status: "running", steps });
    await user.click(screen.getByText("Running Python"));
    expect(await screen.findByText("import")).toHaveClass("hljs-keyword");
    expect(field("output").textContent).toBe(output);
    expect(field("errors")).toHaveTextContent("A warning");
    expect(field("step")).not.toHaveTextContent("abridged");
    await user.click(screen.getByRole("button", { name: "Copy the code" }));
    expect(await navigator.clipboard.readText()).toBe(CODE);
  });

  it("keeps what a failed call made, and leads to the limit that stopped it", async () => {
    const failed = python({
      status: "failed",
      error: { code: "code_timed_out", params: { seconds: 30 } },
      exhibits: [{ type: "picture", id: "aa", name: "half.png" }],
      files: ["half.png", "half.csv"],
    });
    const { user } = await openTurn({ status: "running", steps: [failed] });
    await user.click(screen.getByText("Running Python"));
    expect(await within(field("step")).findByTestId("figure")).toBeVisible();
    expect(within(field("step")).getByTestId("file")).toHaveTextContent("half.csv");
    await user.click(screen.getByRole("button", { name: "Calculation settings" }));
    expect(await screen.findByTestId("settings-calculate-tab")).toHaveAttribute("aria-selected", "true");
  });

  it("shows the arguments as they came when they hold no code", async () => {
    const { user } = await openTurn({ status: "running", steps: [python({ arguments: { script: 1 } })] });
    await user.click(screen.getByText("Running Python"));
    expect(field("step")).toHaveTextContent('"script": 1');
  });

  it("shows a written file under its path, without JSON's escapes", async () => {
    const written = call({ tool: "write_file", subject: "notes", arguments: { path: "a/b.txt", content: "one\ntwo" } });
    const { user } = await openTurn({ status: "running", steps: [written] });
    await user.click(screen.getByText("Writing notes"));
    expect(field("step")).toHaveTextContent("a/b.txtone two");
  });
});

describe("a figure", () => {
  it("appears while the turn runs, and gives way to a later one of its name", async () => {
    const steps = [drawing("aa", "chart.png"), drawing("bb", "page.png")];
    const { host } = await openTurn({ status: "running", steps });
    await waitFor(() => expect(addresses()).toEqual(["data:image/png;base64,aa", "data:image/png;base64,bb"]));
    await act(async () => host.emit(turnEvent("a", { steps: [...steps, drawing("cc", "chart.png")] })));
    expect(addresses()).toEqual(["data:image/png;base64,cc", "data:image/png;base64,bb"]);
    expect(screen.queryByTestId("file")).toBeNull();
  });

  it("is read once, however often it is shown", async () => {
    const { host, user } = await openTurn({ status: "running", steps: [drawing("aa", "chart.png")] });
    await user.click(screen.getByText("Running Python"));
    expect(addresses()).toHaveLength(2);
    expect(host.readPicture.mock.calls).toEqual([["a", "aa"]]);
  });

  it("enlarges from the keyboard, and can be saved", async () => {
    const { host, user } = await openTurn({ steps: [drawing("aa", "figures/chart.png")] });
    host.saveFile.mockResolvedValue(null);
    const figure = await screen.findByRole("button", { name: "Figure: chart.png" });
    figure.focus();
    await user.keyboard("{Enter}");
    expect(within(field("enlarged")).getByAltText("Figure: chart.png")).toBeVisible();
    await user.keyboard("{Escape}");
    expect(figure).toHaveFocus();
    await user.click(field("save-figure"));
    expect(host.saveFile).toHaveBeenCalledWith("a", "figures/chart.png");
  });

  it("says so when it cannot be read or drawn", async () => {
    const steps = [drawing("aa", "broken.png")];
    const { host } = await openTurn({ steps });
    fireEvent.error(await screen.findByTestId("figure"));
    host.readPicture.mockRejectedValue({ code: "internal", params: { detail: "it is gone" } });
    await act(async () => host.emit(turnEvent("a", { steps: [...steps, drawing("bb", "lost.png")] })));
    expect(screen.getAllByText("This picture could not be loaded.")).toHaveLength(2);
    expect(field("turn")).toHaveTextContent("it is gone");
  });
});

it("opens a computation's snapshot with its whitespace", async () => {
  const computation = source(1, { kind: "computation", url: null });
  const stored = "for n in (1, 2):\n    print(n)\nOutput:\n1\n2";
  const { host, user } = await openTurn({ blocks: [paragraph(0, text("Two."), cite(1))] }, [computation]);
  const parts = [{ text: stored, highlighted: false, page: null }];
  host.openSnapshot.mockResolvedValue({ source: computation, taken: NOON, hash: "", parts });
  await user.click(field("citation"));
  const snapshot = await screen.findByRole("region", { name: "Text of the source" });
  expect(snapshot.textContent).toBe(stored);
  expect(snapshot).toHaveAttribute("data-kind", "computation");
});
