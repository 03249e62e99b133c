//! What can go wrong with MCP servers.

problems! {
    McpProblem {
        Exists { server: String } = "mcp_exists",
        Failed { server: String, detail: String } = "mcp_failed",
        Slow { server: String, seconds: u64 } = "mcp_slow",
        Ended { server: String } = "mcp_ended",
        Unauthorized { server: String } = "mcp_unauthorized",
        CommandMissing { server: String, command: String } = "mcp_command_missing",
        SecretMissing { server: String, name: String, variable: String } = "mcp_secret_missing",
        TooManyTools { server: String, limit: usize } = "mcp_too_many_tools",
        ToolFailed { server: String, tool: String, detail: String } = "mcp_tool_failed",
        NotApproved { server: String, tool: String } = "mcp_not_approved",
        Unknown { server: String } = "mcp_unknown",
        Invalid { server: String } = "mcp_invalid",
        NameInvalid { name: String } = "mcp_name_invalid",
        JsonInvalid { detail: String } = "mcp_json_invalid",
        JsonEmpty = "mcp_json_empty",
        OldTransport { server: String } = "mcp_old_transport",
    }
}
