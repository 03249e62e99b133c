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
