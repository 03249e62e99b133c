import react from "@vitejs/plugin-react";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";

/** Every web view reads woff2, so KaTeX's other two copies of each font stay out of the bundle. */
const woff2Only: Plugin = {
  name: "katex-woff2-only",
  enforce: "pre",
  transform(css, id) {
    if (!id.endsWith("katex.min.css")) return null;
    return css.replace(/,\s*url\([^)]+\.(?:woff|ttf)\)\s*format\([^)]+\)/g, "");
  },
};

/** The catalogues load before the first frame, and the window needs neither their comments nor their advice to models. */
const leanCatalogues: Plugin = {
  name: "lean-catalogues",
  transform(code, id) {
    if (!id.endsWith(".ftl?raw")) return null;
    const catalogue: string = JSON.parse(code.replace("export default ", ""));
    const lean = catalogue.replace(/\n#.*|\n +\.advice =.*(?:\n +[^ .\n].*)*/g, "");
    return { code: `export default ${JSON.stringify(lean)}`, map: null };
  },
};

export default defineConfig({
  plugins: [woff2Only, leanCatalogues, react()],
  clearScreen: false,
  server: { port: 1420, strictPort: true, fs: { allow: [".", "../locales", "../icons"] } },
  // One character beyond Latin-1 would make the web view hold a whole script at two bytes a character.
  esbuild: { charset: "ascii" },
  build: {
    target: ["es2022", "safari16"],
    // The content security policy refuses fonts as data: addresses.
    assetsInlineLimit: 0,
    // Every web view can do without the polyfill, which would watch each change to the page.
    modulePreload: { polyfill: false },
    // Unwrapped, React is parsed once less before the first frame.
    commonjsOptions: { strictRequires: "auto" },
  },
  test: { environment: "jsdom", setupFiles: "test/support/setup.ts", testTimeout: 30_000 },
});
