/** Call it within the click. WebKit refuses a write that begins later, but it waits for an item's promised text. */
export async function writeClipboard(text: string | Promise<string>): Promise<void> {
  if (typeof text !== "string" && typeof ClipboardItem !== "undefined") {
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    // If the text fails to come, that is reported below with its real cause.
    blob.catch(() => {});
    try {
      return await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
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
