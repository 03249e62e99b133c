//! A model's reply in each protocol, whole and in small chunks, from a server of the target's own on loopback.

#![no_main]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{LazyLock, Mutex};

use footnote_models::{Completion, Delta, Key, Model, Request, ToolSpec, leaks};
use footnote_net::Net;
use footnote_protocol::Problem;
use footnote_protocol::settings::{ModelSettings, WireProtocol};
use tokio::runtime::{Builder, Runtime};

static RESPONSE: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Builder::new_current_thread().enable_all().build().unwrap());
static MODELS: LazyLock<[Model; 4]> = LazyLock::new(|| {
    let (url, net) = (serve(), Net::default());
    [WireProtocol::Chat, WireProtocol::Responses, WireProtocol::Anthropic, WireProtocol::Ollama].map(|protocol| {
        let settings = ModelSettings { protocol, url: url.clone(), name: "m".into(), ..Default::default() };
        Model::new(net.clone(), &settings, Key::Present("sk-fuzz".into())).unwrap()
    })
});

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let text = String::from_utf8_lossy(body).into_owned();
    let signs = ["choices", "response.", "content_block", "done"];
    for (model, _) in MODELS.iter().zip(signs).filter(|(_, sign)| text.contains(sign)) {
        assert_eq!(decode(model, body, body.len()), decode(model, body, 1 + body.len() % 61));
    }
    let raw = Delta { text, ..Delta::default() };
    let tools = [ToolSpec { name: "search".into(), description: String::new(), schema: Default::default() }];
    assert!(
        raw.text.contains(&leaks::so_far(&raw).text) && raw.text.contains(&leaks::settle(&raw, &tools, &[]).said.text)
    );
});

fn decode(model: &Model, body: &[u8], chunk_size: usize) -> Result<(Delta, Completion), Problem> {
    let mut response = b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n".to_vec();
    for chunk in body.chunks(chunk_size).chain([&[][..]]) {
        response.extend([format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat());
    }
    *RESPONSE.lock().unwrap() = response;
    let reply = RUNTIME.block_on(async { model.stream(&Request::default()).await.unwrap().gather().await });
    let (said, mut completion) = reply.map_err(|failure| failure.problem)?;
    // A missing id is made up at random.
    completion.calls.iter_mut().for_each(|call| call.id.clear());
    Ok((said, completion))
}

fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for connection in listener.incoming().flatten() {
            std::thread::spawn(move || answer_each_request(&connection));
        }
    });
    url
}

fn answer_each_request(mut connection: &TcpStream) -> std::io::Result<()> {
    let (mut requests, mut line, mut length) = (BufReader::new(connection), String::new(), 0);
    while requests.read_line(&mut line)? > 0 {
        if let Some(value) = line.strip_prefix("content-length:") {
            length = value.trim().parse().unwrap();
        } else if line == "\r\n" {
            requests.read_exact(&mut vec![0; length])?;
            let response = RESPONSE.lock().unwrap().clone();
            connection.write_all(&response)?;
        }
        line.clear();
    }
    Ok(())
}
