//! A bare connection under the guard, for a browser that speaks the protocols itself.

use std::error::Error;

use footnote_protocol::{Problem, Result, WebProblem};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use tokio::net::{TcpStream, lookup_host};
use tower_service::Service;
use url::Url;

use crate::guard::keep_public;
use crate::proxy::Proxy;
use crate::{CONNECT_TIMEOUT, Guard, Net, parse_address};

impl Net {
    /// `host` is a name or an address, with no brackets.
    pub async fn connect(&self, host: &str, port: u16, guard: &Guard) -> Result<TcpStream> {
        let bracketed = if host.contains(':') { format!("[{host}]") } else { host.to_owned() };
        let url = parse_address(&format!("{}://{bracketed}:{port}", if port == 80 { "http" } else { "https" }))?;
        guard.judge(&url)?;
        // What was judged is the parsed spelling, so that is the one to connect to.
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let unreachable =
            |error: &dyn Error| Problem::from(WebProblem::Unreachable { host: host.into(), detail: error.to_string() });
        let connecting = async {
            if let Some(proxy) = self.proxy_for(&url)? {
                return through(proxy, &url, port).await.map_err(|error| unreachable(&*error));
            }
            let found = lookup_host((host, port)).await.map_err(|error| unreachable(&error))?;
            let addresses = if guard.allows_private(&url) { found.collect() } else { keep_public(host, found)? };
            TcpStream::connect(&addresses[..]).await.map_err(|error| unreachable(&error))
        };
        tokio::time::timeout(CONNECT_TIMEOUT, connecting)
            .await
            .map_err(|_| WebProblem::TimedOut { host: host.into() })?
    }
}

async fn through(proxy: Proxy, url: &Url, port: u16) -> Result<TcpStream, Box<dyn Error + Send + Sync>> {
    let target = format!("{}://{}:{port}", url.scheme(), url.host_str().unwrap_or_default()).parse()?;
    let mut connector = HttpConnector::new();
    connector.enforce_http(false);
    let address = proxy.url.as_str().parse()?;
    let stream = if proxy.is_socks() {
        let socks = SocksV5::new(address, connector);
        let with_login = |(user, password)| socks.clone().with_auth(user, password);
        proxy.socks_login.map_or_else(|| socks.clone(), with_login).call(target).await?
    } else if proxy.url.scheme() == "http" {
        let tunnel = Tunnel::new(address, connector);
        proxy.http_login.map_or_else(|| tunnel.clone(), |login| tunnel.clone().with_auth(login)).call(target).await?
    } else {
        return Err("the browser cannot use an https:// proxy".into());
    };
    Ok(stream.into_inner())
}
