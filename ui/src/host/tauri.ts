// The only module that imports Tauri.
import { type InvokeArgs, invoke } from "@tauri-apps/api/core";
import { listen, type UnlistenFn } from "@tauri-apps/api/event";
import { commands, events } from "../bindings/Commands";
import type { InterfaceSettings } from "../bindings/InterfaceSettings";
import { type Host, toProblem, type Unsubscribe } from "./host";

declare global {
  interface Window {
    footnoteLanguage?: string;
    footnoteInterface?: InterfaceSettings;
  }
}

// The shell sets these before any script runs, so that the first frame has the right words and colours.
export const systemLanguage = window.footnoteLanguage ?? navigator.language;
export const interfaceAtStart = window.footnoteInterface;

export const tauriHost: Host = {
  ...commands(command),
  ...events(subscribe),
  onFileDrag: (listener) =>
    unsubscriber(
      // This module brings Tauri's whole window API along, which the first frame can do without.
      import("@tauri-apps/api/webview").then(({ getCurrentWebview }) =>
        getCurrentWebview().onDragDropEvent(({ payload }) => {
          // Dragging selected text also enters the web view, with no paths.
          if (payload.type === "over" || (payload.type === "enter" && payload.paths.length === 0)) return;
          listener(payload);
        }),
      ),
    ),
};

async function command<T>(name: string, args: InvokeArgs): Promise<T> {
  try {
    return await invoke<T>(name, args);
  } catch (thrown) {
    throw toProblem(thrown);
  }
}

function subscribe<T>(name: string, listener: (payload: T) => void): Unsubscribe {
  return unsubscriber(listen<T>(name, ({ payload }) => listener(payload)));
}

function unsubscriber(listening: Promise<UnlistenFn>): Unsubscribe {
  return () => void listening.then((unlisten) => unlisten());
}
