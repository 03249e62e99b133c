import type { LocalModel } from "../bindings/LocalModel";
import type { LocalModels } from "../bindings/LocalModels";
import type { Progress } from "../bindings/Progress";
import type { SettingsView } from "../bindings/SettingsView";
import type { Words } from "../words/words";

export function stateOf({ done, total }: Progress): "absent" | "partial" | "installed" {
  if (done === 0) return "absent";
  return done === total ? "installed" : "partial";
}

/** What a model's set-up still has to download. Choosing one that is here begins no download of the checker. */
export function bytesToGet({ progress }: LocalModel, { runtime_bytes }: LocalModels, checker: Progress): number {
  const isOnlyChosen = stateOf(progress) === "installed" && stateOf(checker) === "absent";
  return bytesLeft(progress) + runtime_bytes + (isOnlyChosen ? 0 : bytesLeft(checker));
}

export function bytesLeft({ done, total }: Progress): number {
  return total - done;
}

const NOTHING: Progress = { done: 0, total: 0 };

/** Tells how much of a part's download is on the disk. */
export function progressOf(view: SettingsView | null, part: string): Progress {
  return view?.downloads[part] ?? NOTHING;
}

/** As memory is sold. A computer reports a little less than that. */
export function memoryGigabytes(bytes: number): number {
  return Math.ceil(bytes / 2 ** 30);
}

export function answerTime({ answer_seconds: seconds }: LocalModel, t: Words["t"]): string {
  return seconds < 100 ? t("local-seconds", { seconds }) : t("local-minutes", { minutes: Math.round(seconds / 60) });
}
