// The reference client, on `footnote mcp`: `node client.js FOOTNOTE CALLS`. It makes the calls, a JSON list, all at
// once, and prints what came of them. One with `cancel` is cancelled when the standard input closes.
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, calls] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
const faults = [];
client.onerror = (error) => faults.push(error.message);
await client.connect(new StdioClientTransport({ command, args: ["mcp", "--trace"], env: process.env }));

async function make({ cancel, ...call }) {
  const stop = new AbortController();
  if (cancel) text(process.stdin).then(() => stop.abort());
  const result = client.callTool(call, undefined, { signal: stop.signal });
  return result.catch((error) => ({ thrown: error.message }));
}

const { tools } = await client.listTools();
const results = await Promise.all(JSON.parse(calls).map(make));
await client.ping();
await client.close();
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), results, faults }));
