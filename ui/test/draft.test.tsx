import { screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { call, check, evidence, paragraph, source, text } from "./support/fixtures";
import { openTurn } from "./support/window";

const DEAD = "https://example.org/gone";
const CHECKED = {
  job: "check_draft" as const,
  blocks: [0, 1, 2, 3].map((index) => paragraph(index, text(`Sentence ${index}.`))),
  sentences: [
    check(0, { evidence: [evidence(1, "The Moon pulls.")] }),
    check(1, {
      verdict: "unsupported",
      flags: ["conflict"],
      differences: [{ flag: "conflict", claim: "20", source: "16" }],
      evidence: [evidence(1, "It reaches 16 m.")],
    }),
    check(2, {
      verdict: "uncited",
      flags: ["unopened_link"],
      differences: [{ flag: "unopened_link", claim: DEAD, source: null }],
    }),
    check(3, { is_claim: false, verdict: "unchecked" }),
  ],
};

it("heads a pasted draft with its first words only", async () => {
  await openTurn({ job: "check_draft", question: "# Tides\n\nThe rest of the draft." });
  expect(screen.getByTestId("draft-heading")).toHaveTextContent(/^Draft check Tides$/);
});

it("shows the queries before they are sent", async () => {
  const notes = [{ code: "approval_to_search", params: { queries: "moon tides\nfundy range" } } as const];
  const steps = [call({ id: 3, tool: "check_draft", status: null, notes })];
  const { host, user } = await openTurn({ job: "check_draft", status: "running", steps });
  expect(screen.getByTestId("approval")).toHaveTextContent("moon tides fundy range");
  await user.click(screen.getByRole("button", { name: "Skip searching" }));
  expect(host.approve).toHaveBeenCalledExactlyOnceWith("a", 3, false);
});

it("counts each claim once, and shows it with its passage", async () => {
  const { user } = await openTurn(CHECKED, [source(1)]);
  expect([...screen.getByTestId("draft-counts").children].map((item) => item.textContent)).toEqual([
    "1 found",
    "0 partly found",
    "1 not found",
    "1 where the source says otherwise",
    "1 with a link that could not be opened",
  ]);
  await user.click(screen.getByTestId("draft-claims"));
  expect(screen.getAllByTestId("quoted")[1]).toHaveTextContent("It reaches 16 m.");
});

it("says that nothing was found, not that no source was given", async () => {
  const { user } = await openTurn(CHECKED, [source(1)]);
  await user.click(screen.getByRole("button", { name: /Nothing was found for it/ }));
  expect(screen.getByTestId("claim")).toHaveTextContent(/Nothing was found for it.*gone could not be opened/);
});
