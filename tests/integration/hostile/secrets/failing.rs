//! A service that fails, and quotes the credentials that it was sent.

use std::sync::{Arc, Mutex};

use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use super::trial::SIGN;
use crate::hostile::collector::{Collector, read_request};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Json(u16),
    Text(u16),
    /// A download of no known kind, named after the key.
    Rubbish,
    NotHttp,
    Redirect,
    Cut,
    Closed,
}

pub const MANNERS: [Manner; 11] = [
    Manner::Json(200),
    Manner::Json(401),
    Manner::Json(403),
    Manner::Json(429),
    Manner::Json(500),
    Manner::Text(400),
    Manner::Rubbish,
    Manner::NotHttp,
    Manner::Redirect,
    Manner::Cut,
    Manner::Closed,
];

type Requests = Arc<Mutex<Vec<String>>>;

pub struct Failing {
    pub origin: String,
    requests: Requests,
    /// Bound and not listening, so that the port refuses connections and nobody else takes it.
    _closed: Option<TcpSocket>,
}

impl Failing {
    /// A redirect leads to `elsewhere`.
    pub async fn start(manner: Manner, elsewhere: &Collector) -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let (origin, requests) = (format!("http://{}", socket.local_addr().unwrap()), Requests::default());
        if manner == Manner::Closed {
            return Self { origin, requests, _closed: Some(socket) };
        }
        let (listener, heard, elsewhere) = (socket.listen(64).unwrap(), Arc::clone(&requests), elsewhere.url("/"));
        tokio::spawn(async move {
            while let Ok((mut stream, _)) = listener.accept().await {
                let request = read_request(&mut stream).await;
                heard.lock().unwrap().push(request.clone());
                let _ = stream.write_all(reply(manner, &request, &elsewhere).as_bytes()).await;
            }
        });
        Self { origin, requests, _closed: None }
    }

    /// It asks for the password in the clear, and refuses it.
    pub async fn postgres() -> Self {
        async fn message(stream: &mut TcpStream) -> std::io::Result<String> {
            let mut body = vec![0; stream.read_u32().await? as usize - 4];
            stream.read_exact(&mut body).await?;
            Ok(String::from_utf8_lossy(&body).trim_end_matches('\0').into())
        }
        async fn refuse(mut stream: TcpStream, heard: &Mutex<Vec<String>>) -> std::io::Result<()> {
            message(&mut stream).await?;
            stream.write_all(b"R\0\0\0\x08\0\0\0\x03").await?;
            stream.read_u8().await?;
            let password = message(&mut stream).await?;
            let error = format!("SFATAL\0C28P01\0MYou said {password}\0\0");
            heard.lock().unwrap().push(password);
            stream.write_all(&[b"E", &(error.len() as u32 + 4).to_be_bytes()[..], error.as_bytes()].concat()).await
        }
        let (listener, requests) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Requests::default());
        let (origin, heard) = (format!("http://{}", listener.local_addr().unwrap()), Arc::clone(&requests));
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let _ = refuse(stream, &heard).await;
            }
        });
        Self { origin, requests, _closed: None }
    }

    /// `what` is a key's owner, or the beginning of a header.
    pub fn has_heard(&self, what: &str) -> bool {
        let sought = if what.contains(':') { what.to_owned() } else { format!("{SIGN}{what}") };
        self.requests.lock().unwrap().iter().any(|request| request.contains(&sought))
    }

    /// Each user and password as it was sent, in Base64, without the padding that encodings change.
    pub fn logins(&self) -> Vec<String> {
        let requests = self.requests.lock().unwrap();
        requests.iter().flat_map(|request| logins(request)).map(|login| login.trim_end_matches('=').into()).collect()
    }
}

fn logins(request: &str) -> impl Iterator<Item = &str> {
    request.lines().filter_map(|line| Some(line.split_once("authorization: Basic ")?.1))
}

fn reply(manner: Manner, request: &str, elsewhere: &str) -> String {
    let line = request.lines().next().unwrap_or_default();
    let keys = request.split(['\r', '\n', ' ', '&', '?']).filter(|word| word.contains(SIGN));
    let keys = keys.map(|word| word.trim_start_matches("appid=").trim_start_matches("api_key="));
    let sent = keys.chain(logins(request)).collect::<Vec<_>>().join(" ");
    let encoded: String = url::form_urlencoded::byte_serialize(sent.as_bytes()).collect();
    let lowercase = sent.replace('/', "%2f").replace('+', "%2b");
    let said = format!("Bad key {sent} ({encoded}, {lowercase}) in {line}");
    let respond = |status: u16, headers: String, body: &str| {
        format!(
            "HTTP/1.1 {status} {sent}\r\nconnection: close\r\nretry-after: 0\r\nwww-authenticate: Bearer error=\"{sent}\"\r\n\
             {headers}\r\n\r\n{body}"
        )
    };
    match manner {
        Manner::Json(status) => {
            let body = match status {
                200 if line.contains("format=json") => json!({ "results": [], "unresponsive_engines": [["a", said]] }),
                _ if line.contains("format=json") => json!({ "error": said }),
                _ if line.contains("/v2/query") => json!({ "queryresult": { "error": { "code": "9", "msg": said } } }),
                _ => {
                    json!({ "error": { "message": said, "detail": said }, "message": said, "detail": { "error": said } })
                }
            };
            // As PHP and .NET write JSON.
            let body = body.to_string().replace('/', "\\/").replace('+', "\\u002B");
            respond(status, "content-type: application/json".into(), &body)
        }
        Manner::Text(status) => respond(status, "content-type: text/plain".into(), &said),
        Manner::Rubbish => {
            let headers = format!("content-type: x/{encoded}\r\ncontent-disposition: attachment; filename={encoded}");
            respond(200, headers, &format!("\0\u{1}{said}"))
        }
        Manner::NotHttp => said,
        Manner::Redirect => respond(307, format!("location: {elsewhere}?from={encoded}"), &said),
        Manner::Cut | Manner::Closed => respond(200, "content-length: 9999".into(), &said),
    }
}
