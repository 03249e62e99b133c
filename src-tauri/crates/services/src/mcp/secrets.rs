//! A server's environment variables or headers, from the keychain and from the settings.

use std::collections::BTreeMap;

use footnote_mcp::Server;
use footnote_protocol::settings::McpSettings;
use footnote_protocol::{Problem, Result, StoreProblem};
use secrecy::SecretString;

use super::inline::{fetch, put_back};
use super::recipient::{recipient, target};
use crate::config::{Config, without_secrets};

/// Returns the values that stand in the settings file, and the name of their table.
pub fn written(server: &McpSettings) -> (&'static str, &BTreeMap<String, String>) {
    if server.url.trim().is_empty() { ("env", &server.env) } else { ("headers", &server.headers) }
}

pub async fn with_secrets(config: &Config, name: &str, settings: &McpSettings) -> Result<Server> {
    let (whole, inline) = put_back(config, name, settings).await?;
    let target = target(name, &whole)?;
    let mut secrets = BTreeMap::<String, SecretString>::new();
    for (secret, value) in written(settings).1 {
        secrets.insert(secret.clone(), value.as_str().into());
    }
    for secret in &settings.secrets {
        let value = fetch(config, name, secret, recipient(&target)).await;
        secrets.insert(secret.clone(), value.map_err(without_arguments_secrets)?);
    }
    Ok(Server { name: name.into(), target, cwd: settings.cwd.clone(), secrets: secrets.into_iter().collect(), inline })
}

/// This error quotes the command that a secret was saved for.
fn without_arguments_secrets(mut problem: Problem) -> Problem {
    if let Problem::Store(StoreProblem::KeyForOtherAddress { origin, .. }) = &mut problem {
        let words: Vec<String> = origin.split(' ').map(Into::into).collect();
        *origin = without_secrets(&words, |_| "•••".into()).join(" ");
    }
    problem
}
