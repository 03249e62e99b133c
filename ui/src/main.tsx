import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/forcedColors.css";
import { StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { interfaceAtStart, systemLanguage, tauriHost } from "./host/tauri";
import { languageOf } from "./words/words";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

// The style sheets choose their fonts by it.
document.documentElement.dataset.linux = String(navigator.platform.startsWith("Linux"));

// At once, or the web view would first spend a frame on the empty page.
flushSync(() =>
  createRoot(root).render(
    <StrictMode>
      <App host={tauriHost} language={languageOf(systemLanguage)} atStart={interfaceAtStart} />
    </StrictMode>,
  ),
);
