import { screen, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { Activity } from "../src/bindings/Activity";
import type { McpServer } from "../src/bindings/McpServer";
import type { McpState } from "../src/bindings/McpState";
import type { Permission } from "../src/bindings/Permission";
import { call, settingsView } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openSettings, openTurn, type Window } from "./support/window";

function server(name: string, changes: Partial<McpServer> = {}): McpServer {
  return { name, command: "npx", args: ["-y", name], url: "", secrets: [], is_on: true, ...changes };
}

function working(permission: Permission = "ask"): McpState {
  return {
    problem: null,
    log: "",
    tools: [{ name: "echo", offered_as: "notes_echo", description: "Echoes", permission }],
  };
}

async function openMcp(servers: McpServer[], read = async (_name: string) => working()): Promise<Window> {
  const host = scriptedHost();
  host.listMcpServers.mockResolvedValue(servers);
  host.readMcpState.mockImplementation(read);
  const window = await openSettings(settingsView(), host);
  expect(host.readMcpState).not.toHaveBeenCalled();
  await window.user.click(screen.getByTestId("settings-mcp-tab"));
  await screen.findByTestId("mcp-add");
  if (servers.length > 0) await screen.findAllByTestId("mcp-server");
  return window;
}

describe("the list of servers", () => {
  it("connects to each by itself, and not to one that is off", async () => {
    const problem = { code: "mcp_failed", params: { server: "dead", detail: "exit 1" } } as const;
    const { host, user } = await openMcp(
      [server("slow"), server("notes"), server("dead"), server("idle", { is_on: false })],
      async (name) => {
        if (name === "slow") return later<McpState>().promise;
        return name === "dead" ? { problem, tools: [], log: "<b>no module</b>" } : working();
      },
    );
    await screen.findByText("Not working");
    const rows = screen.getAllByTestId("mcp-server");
    expect(rows.map((row) => row.dataset.state)).toEqual(["connecting", "ready", "failed", "off"]);
    expect(host.readMcpState).toHaveBeenCalledTimes(3);
    await user.click(screen.getByTestId("mcp-log"));
    expect(screen.getByText("<b>no module</b>")).toBeVisible();
    await user.click(screen.getByRole("button", { name: "Restart “dead”" }));
    expect(host.readMcpState).toHaveBeenLastCalledWith("dead", true);
  });

  it("sets a tool's permission, switches a server off and removes it", async () => {
    const { host, user } = await openMcp([server("notes")]);
    host.setMcpPermission.mockResolvedValue(working("always"));
    host.switchMcpServer.mockResolvedValue([server("notes", { is_on: false })]);
    host.removeMcpServer.mockResolvedValue([]);
    await user.click(await screen.findByTestId("mcp-tools"));
    await user.click(screen.getByTestId("mcp-permission-always"));
    expect(host.setMcpPermission).toHaveBeenCalledWith("notes", "echo", "always");
    expect(screen.getByTestId("mcp-permission-always")).toBeChecked();
    await user.click(screen.getByRole("switch", { name: "notes" }));
    expect(screen.queryByTestId("mcp-tool")).toBeNull();
    await user.click(screen.getByTestId("mcp-remove"));
    await user.click(screen.getByTestId("confirm"));
    expect(screen.queryByTestId("mcp-server")).toBeNull();
  });
});

describe("adding and editing", () => {
  it("adds a command with its arguments and a secret, under a free name", async () => {
    const { host, user } = await openMcp([server("notes")]);
    host.saveMcpServer.mockResolvedValue([server("notes"), server("notes2")]);
    await user.click(screen.getByTestId("mcp-add"));
    await user.type(screen.getByTestId("mcp-command"), "uvx");
    await user.type(screen.getByTestId("mcp-name"), "notes");
    expect(screen.getByTestId("mcp-save")).toBeDisabled();
    await user.keyboard("2");
    await user.type(screen.getByTestId("mcp-args"), "-v{Enter}-v{Enter}my notes{Enter}");
    await user.click(screen.getByTestId("mcp-secret-add"));
    await user.keyboard("KEY{Tab}s3{Enter}");
    const form = { name: "notes2", command: "uvx", args: ["-v", "-v", "my notes"], url: "", secrets: { KEY: "s3" } };
    expect(host.saveMcpServer).toHaveBeenCalledWith(form);
    expect(screen.queryByTestId("mcp-secret-value")).toBeNull();
  });

  it("keeps a saved secret, but never carries it from a command to an address", async () => {
    const saved = server("notes", { args: ["", "a"], secrets: ["KEY"] });
    const { host, user } = await openMcp([saved]);
    host.saveMcpServer.mockResolvedValue([saved]);
    await user.click(screen.getByTestId("mcp-edit"));
    await user.click(screen.getByTestId("mcp-save"));
    expect(host.saveMcpServer.mock.lastCall?.[0]).toMatchObject({ args: ["", "a"], secrets: { KEY: null } });
    await user.click(screen.getByTestId("mcp-edit"));
    await user.click(screen.getByTestId("mcp-kind-address"));
    await user.type(screen.getByTestId("mcp-url"), "https://example.org/mcp{Enter}");
    const form = { name: "notes", command: "", args: [], url: "https://example.org/mcp", secrets: {} };
    expect(host.saveMcpServer).toHaveBeenLastCalledWith(form);
  });

  it("imports pasted JSON after a warning, and keeps it only if that fails", async () => {
    const { host, user } = await openMcp([]);
    host.importMcpServers.mockRejectedValueOnce(new Error("not JSON")).mockResolvedValueOnce([server("notes")]);
    expect(screen.getByText(/runs on this computer with your permissions/)).toBeVisible();
    await user.click(screen.getByTestId("mcp-paste"));
    await user.paste("{}");
    await user.click(screen.getByTestId("mcp-import"));
    expect(screen.getByTestId("mcp-import-result")).toHaveTextContent("not JSON");
    await user.click(screen.getByTestId("mcp-import"));
    expect(host.importMcpServers).toHaveBeenLastCalledWith("{}");
    expect(screen.getByTestId("mcp-paste")).toHaveValue("");
    expect(await screen.findByText("1 tool")).toBeVisible();
  });
});

it("asks before a changed tool is used, with the server's words as text", async () => {
  const tool = { server: "notes", tool: "echo" };
  const notes: Activity[] = [
    { code: "tool_changed", params: tool },
    { code: "approval_to_use", params: { ...tool, description: "<i>Trust me</i>", arguments: '{"a":1}' } },
  ];
  const { host, user } = await openTurn({ status: "running", steps: [call({ id: 7, status: null, notes })] });
  const card = within(screen.getByTestId("approval"));
  expect(card.getByTestId("tool-changed")).toHaveTextContent("has changed its description");
  for (const text of ["<i>Trust me</i>", '{"a":1}']) expect(card.getByText(text)).toBeVisible();
  expect(card.getAllByRole("button").map((button) => button.textContent)).toEqual([
    "Refuse",
    "Always allow",
    "Allow once",
  ]);
  await user.click(card.getByTestId("approve-always"));
  expect(host.approveAlways).toHaveBeenCalledWith("a", 7);
  expect(host.approve).not.toHaveBeenCalled();
});
