import "@testing-library/jest-dom/vitest";
import { cleanup, configure } from "@testing-library/react";
import { afterEach } from "vitest";

afterEach(cleanup);
afterEach(() => localStorage.clear());
// KaTeX and the highlighter load on demand, which is slow on a busy machine.
configure({ asyncUtilTimeout: 10_000 });

// jsdom does no layout, and so lacks these.
Element.prototype.scrollIntoView = () => {};
Range.prototype.getBoundingClientRect = () => document.body.getBoundingClientRect();
globalThis.ResizeObserver = class {
  observe(): void {}
  unobserve(): void {}
  disconnect(): void {}
};
// KaTeX refuses to draw in a document that has no doctype.
Object.defineProperty(document, "compatMode", { value: "CSS1Compat" });
window.matchMedia = () => Object.assign(new EventTarget(), { matches: false }) as MediaQueryList;
// Charts measure their labels on a canvas if there is one.
HTMLCanvasElement.prototype.getContext = () => null;
