// The lines under a call. A search can ask nine services, so folded it gives them one line between them.

import type { Activity } from "../bindings/Activity";
import type { CallStep } from "../bindings/CallStep";
import type { Step } from "../bindings/Step";
import type { Words } from "../words/words";

function asksApproval(note: Activity | undefined): boolean {
  return note?.code.startsWith("approval") ?? false;
}

export function awaitsApproval(step: Step): step is Extract<Step, { type: "call" }> {
  return step.type === "call" && step.status === null && asksApproval(step.notes.at(-1));
}

export function allNotes({ notes }: CallStep, { describeActivity }: Words): string[] {
  // A request for approval has a card of its own, and means nothing once it is answered.
  return notes.filter((note) => !asksApproval(note)).map(describeActivity);
}

export function briefNotes(call: CallStep, words: Words): string[] {
  const { t, describeActivity } = words;
  const { notes, status } = call;
  const answers = notes.filter(({ code }) => code === "service_answered" || code === "service_remembered");
  const unavailable = notes.filter(({ code }) => code === "service_failed" || code === "service_resting");
  // Slowness explains a wait, so it matters only until something else happens.
  const waiting = status === null ? notes.slice(-1).filter(({ code }) => code === "service_slow") : [];
  const services = [
    ...answers.map(describeActivity),
    ...(unavailable.length > 0 ? [t("services-unavailable", { count: unavailable.length })] : []),
    ...waiting.map(describeActivity),
  ].join(" · ");
  const others = allNotes({ ...call, notes: notes.filter(({ code }) => !code.startsWith("service_")) }, words);
  return services ? [services, ...others] : others;
}
