# shellcheck shell=bash
# The reference MCP server and client, which the tests run.

need_mcp_packages() {
  local stamp=$ROOT/tests/mcp/node_modules/.footnote-packages wanted
  wanted=$(fingerprint tests/mcp/package.json tests/mcp/package-lock.json)
  is_stamped "$stamp" "$wanted" && return
  say "Installing the reference MCP server and client with npm."
  (cd "$ROOT/tests/mcp" && npm ci --include=dev --ignore-scripts --no-audit --no-fund </dev/null >&2) ||
    fail "npm could not install them." "check the connection, then run this again"
  echo "$wanted" >"$stamp"
}
