//! Keeps the secrets in a server's arguments or address in the keychain. `__SECRET_1__` stands for each in the settings.

use footnote_protocol::settings::McpSettings;
use footnote_protocol::{McpProblem, Result};
use footnote_store::keys;
use secrecy::{ExposeSecret, SecretString};

use super::names::key_name;
use super::recipient::{recipient, target};
use crate::config::{Config, without_secrets};

/// Each has its name, such as `SECRET_1`.
pub type Inline = Vec<(String, SecretString)>;

/// Returns the names that stand in these arguments or this address.
pub fn names_in(args: &[String], url: &str) -> Vec<String> {
    let after_marks = args.iter().map(String::as_str).chain([url]).flat_map(|word| word.split("__SECRET_").skip(1));
    after_marks
        .filter_map(|rest| rest.split_once("__")?.0.parse::<u32>().ok())
        .map(|number| format!("SECRET_{number}"))
        .collect()
}

/// Puts a name in the place of each secret, and returns the secrets.
pub fn take_out(args: &mut Vec<String>, url: &mut String) -> Inline {
    let (used, mut taken) = (names_in(args, url), Inline::new());
    let mut free = (1..).map(|number: u32| format!("SECRET_{number}")).filter(|name| !used.contains(name));
    let mut replace = |secret: &str| {
        let name = free.next().unwrap_or_default();
        taken.push((name.clone(), secret.into()));
        format!("__{name}__")
    };
    *args = without_secrets(args, &mut replace);
    *url = without_secrets(std::slice::from_ref(url), &mut replace).concat();
    taken
}

/// `server` has the names in it. The secrets are bound to it as it stands.
pub async fn store(config: &Config, name: &str, server: &McpSettings, secrets: Inline) -> Result<()> {
    for (secret, value) in secrets {
        let recipient = recipient(&target(name, server)?);
        config
            .keychain(&key_name(name, &secret), move |home, key| keys::set(home, key, Some(&recipient), &value))
            .await?;
    }
    Ok(())
}

/// Returns the server with its secrets in their places, and the secrets.
pub async fn put_back(config: &Config, name: &str, server: &McpSettings) -> Result<(McpSettings, Inline)> {
    let (mut whole, mut secrets) = (server.clone(), Inline::new());
    for secret in names_in(&server.args, &server.url) {
        let value = fetch(config, name, &secret, recipient(&target(name, server)?)).await?;
        for word in whole.args.iter_mut().chain([&mut whole.url]) {
            *word = word.replace(&format!("__{secret}__"), value.expose_secret());
        }
        secrets.push((secret, value));
    }
    Ok((whole, secrets))
}

pub async fn fetch(config: &Config, server: &str, secret: &str, recipient: String) -> Result<SecretString> {
    let key = key_name(server, secret);
    let value = config.keychain(&key, move |home, key| keys::get(home, key, &recipient)).await?;
    let variable = keys::variable(&key);
    value.ok_or_else(|| McpProblem::SecretMissing { server: server.into(), name: secret.into(), variable }.into())
}

/// Moves the secrets that were written by hand, or by an older Footnote. With no keychain they stay, and still work.
pub async fn move_to_keychain(config: &Config) -> Result<()> {
    for (name, mut server) in config.settings()?.mcp {
        let secrets = take_out(&mut server.args, &mut server.url);
        if !secrets.is_empty() && store(config, &name, &server, secrets).await.is_ok() {
            let args = (!server.args.is_empty()).then(|| server.args.iter().collect());
            let url = (!server.url.is_empty()).then(|| server.url.as_str().into());
            config.edit(&[(&["mcp", &name, "args"], args), (&["mcp", &name, "url"], url)])?;
        }
    }
    Ok(())
}
