//! The loopback SOCKS5 proxy that all of a page's traffic goes through. Names arrive unresolved, so the address that
//! the guard judges is the one connected to.

use std::collections::HashMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};

use fast_socks5::server::{Socks5ServerProtocol, SocksServerError};
use fast_socks5::{ReplyError, Socks5Command};
use footnote_net::{Guard, Net};
use footnote_protocol::Problem;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

/// What one connection may bring in, so that an endless reply costs only its page.
const CONNECTION_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub(crate) struct Gate {
    pub address: String,
    /// Why each host was last turned away. The browser itself knows only that a connection failed.
    refusals: Arc<Mutex<HashMap<String, Problem>>>,
}

impl Gate {
    /// It stays open as long as `tasks` lives.
    pub async fn open(net: Net, guard: Guard, tasks: &mut JoinSet<()>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let gate = Self { address: format!("socks5://{}", listener.local_addr()?), refusals: Arc::default() };
        let shared = Arc::new((gate.clone(), net, guard));
        tasks.spawn(async move {
            let mut connections = JoinSet::new();
            loop {
                let Ok((browser, _)) = listener.accept().await else {
                    // Out of file handles, most likely, until a connection ends.
                    tokio::time::sleep(std::time::Duration::from_millis(50)).await;
                    continue;
                };
                let shared = shared.clone();
                connections.spawn(async move { shared.0.carry(browser, &shared.1, &shared.2).await });
                while connections.try_join_next().is_some() {}
            }
        });
        Ok(gate)
    }

    pub fn refusal(&self, host: &str) -> Option<Problem> {
        self.refusals.lock().unwrap_or_else(PoisonError::into_inner).get(host.trim_matches(['[', ']'])).cloned()
    }

    async fn carry(&self, browser: TcpStream, net: &Net, guard: &Guard) -> Result<(), SocksServerError> {
        let (request, command, target) = Socks5ServerProtocol::accept_no_auth(browser).await?.read_command().await?;
        if command != Socks5Command::TCPConnect {
            return request.reply_error(&ReplyError::CommandNotSupported).await;
        }
        let (host, port) = target.into_string_and_port();
        let (from_site, mut to_site) = match net.connect(&host, port, guard).await {
            Ok(site) => site.into_split(),
            Err(problem) => {
                self.refusals.lock().unwrap_or_else(PoisonError::into_inner).insert(host, problem);
                return request.reply_error(&ReplyError::ConnectionNotAllowed).await;
            }
        };
        let mut browser = request.reply_success(SocketAddr::from((Ipv4Addr::UNSPECIFIED, 0))).await?;
        let (mut from_site, (mut from_browser, mut to_browser)) = (from_site.take(CONNECTION_BYTES), browser.split());
        tokio::select! {
            _ = tokio::io::copy(&mut from_site, &mut to_browser) => drop(to_browser.shutdown().await),
            _ = tokio::io::copy(&mut from_browser, &mut to_site) => {}
        }
        Ok(())
    }
}
