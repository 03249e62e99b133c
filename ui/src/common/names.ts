/** The host of an address without "www.", or null if it has none. */
export function siteOf(url: string | null): string | null {
  try {
    return new URL(url ?? "").hostname.replace(/^www\./, "") || null;
  } catch {
    return null;
  }
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).filter(Boolean).at(-1) ?? path;
}

/** A date as a page spells it, without the time of day that a machine-readable one drags along. */
export function dayOf(published: string): string {
  return /^\d{4}-\d\d-\d\d(?=[T ])/.exec(published)?.[0] ?? published;
}

export function isPictureName(path: string): boolean {
  return /\.(png|jpe?g|webp|gif)$/i.test(path);
}
