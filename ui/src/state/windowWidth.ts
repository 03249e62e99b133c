import type { AppStore } from "./store";

/** Tells the store how many panes fit side by side. Gives a function that ends it. */
export function watchWindowWidth(store: AppStore): () => void {
  const narrow = matchMedia("(max-width: 720px)");
  const medium = matchMedia("(max-width: 1180px)");
  const listening = new AbortController();
  const measure = (): void =>
    store.setState({ panesThatFit: narrow.matches ? 1 : medium.matches ? 2 : 3, showsDrawer: false });
  for (const query of [narrow, medium]) query.addEventListener("change", measure, { signal: listening.signal });
  measure();
  return () => listening.abort();
}
