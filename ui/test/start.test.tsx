// In a file of its own, since the deferred parts are loaded only once.
import { fireEvent, render, screen, waitFor } from "@testing-library/react";
import { expect, it } from "vitest";
import { App } from "../src/App";
import "../src/deferred/parts";
import { scriptedHost } from "./support/host";

const code = import.meta.glob<string>("../src/**/*.{ts,tsx}", { query: "?raw", import: "default", eager: true });

/** The packages that `file` cannot run without. */
function packagesOf(file: string, seen = new Set<string>()): string[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const text = code[`..${file}.ts`] ?? code[`..${file}.tsx`] ?? "";
  return [...text.matchAll(/^(?:import|export) (?!type )[^;(]*?from "([^"]+)";/gm)].flatMap(([, name = ""]) =>
    name.startsWith(".") ? packagesOf(new URL(name, `http://ui${file}`).pathname, seen) : name,
  );
}

it("keeps what is typed and asked for in the first frame, before the host or the rest has come", async () => {
  const host = scriptedHost();
  render(<App host={host} language="en" />);
  const box = screen.getByTestId("question");
  expect(box).toHaveFocus();
  expect(screen.queryByTestId("backup-menu")).toBeNull();
  expect(host.listSessions).not.toHaveBeenCalled();

  fireEvent.change(box, { target: { value: "Tides?" } });
  fireEvent.keyDown(box, { key: "k", ctrlKey: true });
  expect(screen.getByTestId("history-search")).toHaveFocus();
  fireEvent.keyDown(box, { key: "/", ctrlKey: true });

  await screen.findByTestId("shortcuts");
  await waitFor(() => expect(host.readUnsent).toHaveBeenCalled());
  expect(screen.getByTestId("question")).toBe(box);
  expect(box).toHaveValue("Tides?");
});

it("loads no heavy package before the first frame", () => {
  expect([...new Set(packagesOf("/src/main"))].sort()).toEqual([
    "@fluent/bundle",
    "@tauri-apps/api/core",
    "@tauri-apps/api/event",
    "lucide-react",
    "react",
    "react-dom",
    "react-dom/client",
    "zustand",
    "zustand/react/shallow",
  ]);
});
