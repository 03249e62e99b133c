import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/forcedColors.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { interfaceAtStart, systemLanguage, tauriHost } from "./host/tauri";
import { languageOf } from "./words/words";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

createRoot(root).render(
  <StrictMode>
    <App host={tauriHost} language={languageOf(systemLanguage)} atStart={interfaceAtStart} />
  </StrictMode>,
);
