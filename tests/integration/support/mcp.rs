//! The reference MCP server and client, and an unruly server of our own. They are in `tests/mcp`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tokio::process::Child;

use super::{App, Process, Window, free_port};

pub fn script(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/mcp").join(name);
    path.canonicalize().unwrap_or_else(|_| panic!("{path:?} is missing; scripts/test installs it"))
}

pub fn everything() -> PathBuf {
    script("node_modules/@modelcontextprotocol/server-everything/dist/index.js")
}

/// The reference server over streamable HTTP.
pub async fn everything_at(port: Option<u16>) -> (Process, u16) {
    let (mut command, port) = (Command::new("node"), port.unwrap_or_else(free_port));
    command.arg("--import").arg(script("loopback.js")).arg(everything()).arg("streamableHttp");
    command.env("PORT", port.to_string()).stdout(Stdio::null()).stderr(Stdio::null());
    (Process::listening(&mut command, port).await, port)
}

impl App {
    /// Further keys for the server can follow in `with_settings`.
    pub fn with_server(self, name: &str, command: &str, args: Value) -> Self {
        self.with_settings(&format!("[mcp.{name}]\ncommand = {command:?}\nargs = {args}"))
    }

    pub fn with_unruly(self, name: &str, manner: &str) -> Self {
        let args = self.unruly_args(name, manner);
        self.with_server(name, "node", args)
    }

    pub fn unruly_args(&self, name: &str, manner: &str) -> Value {
        self.file(&format!("{name}/heard"), "");
        json!([script("unruly.js"), self.path(name), manner])
    }

    /// How often that unruly server has told of `event`.
    pub fn times(&self, name: &str, event: &str) -> usize {
        self.read(&format!("{name}/heard")).lines().filter(|line| *line == event).count()
    }

    pub async fn approved(&self, tool: &str, arguments: Value) -> Value {
        self.json(&["tool", tool, &arguments.to_string(), "--yes"]).await
    }

    /// The reference client, making these calls of `footnote mcp`.
    pub fn reference_client(&self, calls: Value) -> Child {
        let mut command = tokio::process::Command::new("node");
        command.arg(script("client.js")).arg(env!("CARGO_BIN_EXE_footnote")).arg(calls.to_string());
        command.env_clear().envs(&self.env).current_dir(self.path("")).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }
}

impl Window {
    /// One of the shell's commands, as the UI calls it. A problem comes back as a value.
    pub async fn invoke(&self, command: &str, arguments: Value) -> Value {
        self.run(&format!(
            "return window.__TAURI_INTERNALS__.invoke({command:?}, {arguments}).catch(problem => problem)"
        ))
        .await
    }
}
