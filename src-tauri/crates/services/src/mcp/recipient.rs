//! What a server's settings lead to: a program or an address.

use footnote_mcp::Target;
use footnote_net::parse_address;
use footnote_protocol::settings::McpSettings;
use footnote_protocol::{McpProblem, Result};

pub fn target(name: &str, server: &McpSettings) -> Result<Target> {
    match (server.command.trim(), server.url.trim()) {
        (command, "") if !command.is_empty() => {
            Ok(Target::Program { command: command.into(), args: server.args.clone() })
        }
        ("", url) if !url.is_empty() => parse_address(url).map(Target::Address),
        _ => Err(McpProblem::Invalid { server: name.into() }.into()),
    }
}

/// Returns what a saved secret is bound to. The arguments are part of it, since they say what `npx` runs.
pub fn recipient(target: &Target) -> String {
    match target {
        Target::Program { command, args } => format!("{command} {}", args.join(" ")).trim_end().into(),
        Target::Address(url) => url.origin().ascii_serialization(),
    }
}
