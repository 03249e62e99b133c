/** Call it within the click. WebKit refuses a write that begins later, but it waits for an item's promised text. */
export async function writeClipboard(text: string | Promise<string>, html?: Promise<string>): Promise<void> {
  // Without its formatting, the text is still worth copying.
  html?.catch(() => {});
  if (typeof text !== "string" && typeof ClipboardItem !== "undefined") {
    const blobOf = (type: string, content: Promise<string>): Record<string, Promise<Blob>> => {
      const blob = content.then((content) => new Blob([content], { type }));
      // If the text fails to come, that is reported below with its real cause.
      blob.catch(() => {});
      return { [type]: blob };
    };
    try {
      const forms = { ...blobOf("text/plain", text), ...(html && blobOf("text/html", html)) };
      return await navigator.clipboard.write([new ClipboardItem(forms)]);
    } catch {
      // A web view that takes no promise may still take the text.
    }
  }
  await navigator.clipboard.writeText(typeof text === "string" ? text : await text);
}

/** WebKitGTK leaves pictures out of a paste event, and gives them only when the clipboard is read during that event. */
export async function pastedPictures(pasted: DataTransfer): Promise<Blob[]> {
  const isPicture = (type: string): boolean => type.startsWith("image/");
  if (pasted.files.length > 0) return [...pasted.files].filter(({ type }) => isPicture(type));
  const items = await navigator.clipboard.read().catch(() => []);
  return Promise.all(
    items.flatMap((item) =>
      item.types
        .filter(isPicture)
        .slice(0, 1)
        .map((type) => item.getType(type)),
    ),
  );
}
