//! A server's environment variables or headers, from the keychain and from the settings.

use std::collections::BTreeMap;

use footnote_mcp::{Server, Target};
use footnote_net::parse_address;
use footnote_protocol::settings::McpSettings;
use footnote_protocol::{McpProblem, Problem, Result};
use footnote_store::keys;
use secrecy::SecretString;

use crate::config::Config;

pub fn key_name(server: &str, secret: &str) -> String {
    format!("mcp.{server}.{secret}")
}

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

/// Returns the values that stand in the settings file, and the name of their table.
pub fn written(server: &McpSettings) -> (&'static str, &BTreeMap<String, String>) {
    if server.url.trim().is_empty() { ("env", &server.env) } else { ("headers", &server.headers) }
}

pub async fn with_secrets(config: &Config, name: &str, settings: &McpSettings) -> Result<Server> {
    let target = target(name, settings)?;
    let mut secrets = BTreeMap::<String, SecretString>::new();
    for (secret, value) in written(settings).1 {
        secrets.insert(secret.clone(), value.as_str().into());
    }
    for secret in &settings.secrets {
        let (key, recipient) = (key_name(name, secret), recipient(&target));
        let value = config.keychain(&key, move |home, key| keys::get(home, key, &recipient)).await?;
        let missing = || {
            Problem::from(McpProblem::SecretMissing {
                server: name.into(),
                name: secret.clone(),
                variable: keys::variable(&key),
            })
        };
        secrets.insert(secret.clone(), value.ok_or_else(missing)?);
    }
    Ok(Server { name: name.into(), target, secrets: secrets.into_iter().collect() })
}
