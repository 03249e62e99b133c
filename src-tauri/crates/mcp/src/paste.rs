//! Reads the JSON in which servers' authors give their setup. No error quotes it, since it holds secrets.

use footnote_protocol::mcp::McpForm;
use footnote_protocol::{McpProblem, Result};
use serde_json::Value;

/// Where the map of servers is. The last is for a bare one.
const PLACES: [&str; 4] = ["/mcpServers", "/servers", "/mcp/servers", ""];

pub struct Pasted {
    /// Its name is as it was pasted.
    pub form: McpForm,
    pub is_on: bool,
    /// None keeps the folder that a server has.
    pub cwd: Option<String>,
}

pub fn parse_pasted(text: &str) -> Result<Vec<Pasted>> {
    let text = text.trim_start_matches('\u{feff}');
    // People copy an entry without the braces around it.
    let json = serde_json::from_str::<Value>(text)
        .or_else(|error| serde_json::from_str(&format!("{{{}}}", text.trim().trim_end_matches(','))).or(Err(error)))
        .map_err(|error| McpProblem::JsonInvalid { detail: error.to_string() })?;
    let servers = PLACES.iter().find_map(|place| json.pointer(place)?.as_object());
    let servers = servers.filter(|servers| !servers.is_empty() && servers.values().all(Value::is_object));
    servers.ok_or(McpProblem::JsonEmpty)?.iter().map(|(name, server)| read(name, server)).collect()
}

fn read(name: &str, server: &Value) -> Result<Pasted> {
    let first = |keys: &[&str]| keys.iter().find_map(|key| server[key].as_str()).unwrap_or_default().to_owned();
    let (kind, url) = (first(&["type", "transport"]), first(&["url", "serverUrl", "httpUrl"]));
    if kind.eq_ignore_ascii_case("sse") {
        return Err(McpProblem::OldTransport { server: name.into() }.into());
    }
    let secrets = &server[if url.is_empty() { "env" } else { "headers" }];
    let args = &server["args"];
    if !(args.is_array() || args.is_null()) || !(secrets.is_object() || secrets.is_null()) {
        return Err(McpProblem::Invalid { server: name.into() }.into());
    }
    // A placeholder such as "${input:token}" is for the user to fill in.
    let secrets = secrets.as_object().into_iter().flatten().map(|(name, value)| {
        (name.clone(), Some(spelled(value)).filter(|text| !value.is_null() && !text.contains("${")))
    });
    let form = McpForm {
        name: name.into(),
        command: first(&["command"]),
        args: args.as_array().into_iter().flatten().map(spelled).collect(),
        url,
        secrets: secrets.collect(),
    };
    Ok(Pasted { form, is_on: server["disabled"] != true, cwd: Some(first(&["cwd"])) })
}

fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_usual_wrapping_gives_the_same_server() {
        let entry = r#""a": {"command": "npx", "args": ["-y", 8], "env": {"K": "v", "L": "${input:l}"}}"#;
        for wrapping in [r#"{"mcpServers": {@}}"#, r#"{"inputs": [], "servers": {@}}"#, "{@}", "@,"] {
            let Pasted { form, is_on, .. } = parse_pasted(&wrapping.replace('@', entry)).unwrap().remove(0);
            assert_eq!((&*form.name, &*form.command, &*form.args.join(" "), is_on), ("a", "npx", "-y 8", true));
            assert_eq!(form.secrets, [("K".into(), Some("v".into())), ("L".into(), None)].into());
        }
    }

    #[test]
    fn what_cannot_be_used_says_why_without_quoting_it() {
        let cases = [
            (r#"{"a": {"env": {"K": "hunter2" oops"#, "mcp_json_invalid"),
            (r#"{"command": "hunter2"}"#, "mcp_json_empty"),
            ("[]", "mcp_json_empty"),
            (r#"{"a": {"command": "x", "env": "hunter2"}}"#, "mcp_invalid"),
            (r#"{"a": {"type": "sse", "url": "http://127.0.0.1/sse"}}"#, "mcp_old_transport"),
        ];
        for (text, code) in cases {
            let problem = parse_pasted(text).err().unwrap();
            assert!(problem.code() == code && !problem.to_string().contains("hunter2"), "{problem}");
        }
    }
}
