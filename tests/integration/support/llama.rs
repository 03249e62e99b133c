//! A real llama-server, with the tiny model that `scripts/tiny-model.py` makes.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use super::{Process, eventually, free_port};

pub struct Llama {
    pub url: String,
    key: String,
    _server: Process,
}

impl Llama {
    pub const CONTEXT_TOKENS: usize = 4096;

    /// It always picks the likeliest token, and writes at most 64 of them.
    pub async fn start(key: &str) -> Self {
        let program = std::env::var_os("FOOTNOTE_TEST_LLAMA_SERVER").unwrap_or_else(|| "llama-server".into());
        let model = std::env::var_os("FOOTNOTE_TEST_MODEL").expect("scripts/test makes the model and names it");
        // Its threads spin while they wait for each other, which stalls it when other tests have the cores.
        Self::start_with(Command::new(program).arg("-m").arg(model).args(["-n", "64", "--threads", "1"]), key).await
    }

    /// `command` names the program and the model.
    pub async fn start_with(command: &mut Command, key: &str) -> Self {
        let port = free_port();
        command.args(["--host", "127.0.0.1", "--port", &port.to_string(), "--api-key", key]);
        command.args(["-np", "1", "-c", &Self::CONTEXT_TOKENS.to_string(), "--temp", "0"]);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let mut server = Process::listening(command, port).await;
        eventually("the model is loaded", || {
            assert_eq!(server.0.try_wait().unwrap(), None, "{command:?} exited");
            is_healthy(port).unwrap_or(false)
        })
        .await;
        Self { url: format!("http://127.0.0.1:{port}/v1"), key: key.into(), _server: server }
    }

    #[allow(dead_code, reason = "only the benchmarks count tokens")]
    pub async fn count_tokens(&self, text: &str) -> usize {
        let request = reqwest::Client::builder().no_proxy().build().unwrap().post(self.url.replace("/v1", "/tokenize"));
        let reply = request.bearer_auth(&self.key).json(&serde_json::json!({ "content": text })).send().await.unwrap();
        reply.json::<serde_json::Value>().await.unwrap()["tokens"].as_array().unwrap().len()
    }
}

fn is_healthy(port: u16) -> std::io::Result<bool> {
    let (mut stream, mut status) = (TcpStream::connect(("127.0.0.1", port))?, [0; 12]);
    stream.write_all(b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")?;
    stream.read_exact(&mut status)?;
    Ok(status.ends_with(b" 200"))
}
