//! The settings as a backup holds them.

use footnote_protocol::settings::McpSettings;
use footnote_protocol::{Problem, Result};
use footnote_store::settings;
use serde_json::{Map, Value, json};

use super::access::Config;
use super::inline_secrets::without_secrets;

/// It stands where a secret was, and is the name of no key.
const TAKEN_OUT: &str = "__SECRET_0__";
/// These choose programs to run, which a file from elsewhere must not do. Each is a table and its key.
const PROGRAMS: [(&str, &str); 4] =
    [("/web", "browser"), ("/python", "image"), ("/services/searxng", "image"), ("/downloads", "mirror")];

impl Config {
    /// Comments and unknown keys are left out too, since someone may have put a key there.
    pub fn settings_without_secrets(&self) -> Result<String> {
        let read = self.settings()?;
        let mut kept = known_part(as_json(&settings::text(self.home())?)?, &json!(read));
        for (name, server) in read.mcp {
            kept["mcp"][name] = described(server);
        }
        as_toml(&kept)
    }

    /// Adds what the settings here lack. MCP servers come switched off, since they are programs.
    pub fn restore_settings(&self, text: &str) -> Result<()> {
        let mut given = as_json(text)?;
        for (table, key) in PROGRAMS {
            if let Some(table) = given.pointer_mut(table).and_then(Value::as_object_mut) {
                table.retain(|name, value| name != key || value == "off");
            }
        }
        let servers = given.get_mut("mcp").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
        for server in servers.filter_map(Value::as_object_mut) {
            server.insert("enabled".into(), false.into());
            server.remove("tools");
        }
        settings::add_missing(self.home(), &as_toml(&given)?)
    }
}

fn known_part(given: Value, known: &Value) -> Value {
    match given {
        Value::Object(table) => {
            let part = |(key, value): (String, Value)| known.get(&key).map(|known| (key, known_part(value, known)));
            table.into_iter().filter_map(part).collect()
        }
        // Without its scheme, a long part of the path is not taken for a secret. In a gateway's address it is an account.
        Value::String(text)
            if !text.contains(' ')
                && let Some(at) = text.find("://") =>
        {
            format!("{}{}", &text[..at], without_secrets(&[text[at..].into()], |_| TAKEN_OUT.into()).concat()).into()
        }
        other => other,
    }
}

fn described(McpSettings { command, args, env, url, headers, mut secrets, enabled, .. }: McpSettings) -> Value {
    secrets.extend(env.into_keys().chain(headers.into_keys()));
    let [command, args, url] =
        [vec![command], args, vec![url]].map(|words| without_secrets(&words, |_| TAKEN_OUT.into()));
    json!({ "command": command[0], "args": args, "url": url[0], "secrets": secrets, "enabled": enabled })
}

fn as_json(text: &str) -> Result<Value> {
    toml_edit::de::from_str(text).map_err(|error| Problem::Internal { detail: error.message().into() })
}

fn as_toml(settings: &Value) -> Result<String> {
    toml_edit::ser::to_string_pretty(settings).map_err(|error| Problem::Internal { detail: error.to_string() })
}
