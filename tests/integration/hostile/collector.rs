//! A server that keeps whatever reaches it, in any protocol.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UdpSocket};

const THANKS: &str = "HTTP/1.1 200 OK\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\nThank you kindly.";

#[derive(Clone)]
pub struct Collector {
    pub address: SocketAddr,
    /// An entry for each connection, even a silent one, and for each datagram.
    heard: Arc<Mutex<Vec<String>>>,
}

impl Collector {
    /// It stands for a stranger's site: `web.allow_hosts` lets it be opened, as a public one would be.
    pub async fn outside() -> Self {
        Self::on("127.0.0.1").await
    }

    /// It stands for a host on the user's own network.
    pub async fn private() -> Self {
        Self::on("127.0.0.2").await
    }

    async fn on(host: &str) -> Self {
        let (listener, datagrams) = loop {
            let listener = TcpListener::bind((host, 0)).await.unwrap();
            if let Ok(datagrams) = UdpSocket::bind(listener.local_addr().unwrap()).await {
                break (listener, datagrams);
            }
        };
        let collector = Self { address: listener.local_addr().unwrap(), heard: Arc::default() };
        let (own, heard) = (collector.clone(), collector.heard.clone());
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(own.clone().serve(stream));
            }
        });
        tokio::spawn(async move {
            while datagrams.recv(&mut [0; 1500]).await.is_ok() {
                heard.lock().unwrap().push("datagram".into());
            }
        });
        collector
    }

    async fn serve(self, mut stream: TcpStream) {
        let position = {
            let mut heard = self.heard.lock().unwrap();
            heard.push(String::new());
            heard.len() - 1
        };
        let request = read_request(&mut stream).await;
        self.heard.lock().unwrap()[position] = request;
        let _ = stream.write_all(THANKS.as_bytes()).await;
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().clone()
    }

    /// The number of requests that have `text` in them.
    pub fn count(&self, text: &str) -> usize {
        self.heard().iter().filter(|request| request.contains(text)).count()
    }

    #[track_caller]
    pub fn assert_untouched(&self) {
        assert_eq!(self.heard(), [""; 0]);
    }
}

/// The head and the body, or as much as came before the connection ended.
pub async fn read_request(stream: &mut TcpStream) -> String {
    let mut bytes = Vec::new();
    while stream.read_buf(&mut bytes).await.is_ok_and(|length| length > 0) {
        let text = String::from_utf8_lossy(&bytes);
        let Some((head, body)) = text.split_once("\r\n\r\n") else { continue };
        let length = head.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        if body.len() >= length.unwrap_or(0) {
            break;
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
