import type { AppStore } from "./store";

/** Says where a file was written, unless the user cancelled. */
export async function announce(
  store: AppStore,
  type: "exported" | "saved",
  writing: Promise<string | null>,
): Promise<void> {
  const path = await writing;
  if (path !== null) store.setState({ notice: { type, path } });
}
