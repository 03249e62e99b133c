//! The one HTTP client. Services that the user configured go through [`Net::service`]; every other address, whoever
//! supplied it, goes through [`Net::fetch`] and its guard.

mod address;
mod fetch;
mod guard;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use footnote_protocol::{Problem, Result};
use futures_util::StreamExt;
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::header::HeaderMap;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder, Response};
use url::Url;

pub use address::{canonical, endpoint, is_on_site, parse_address, site_name};
pub use fetch::{Download, PAGE_MEGABYTES};
pub use guard::Guard;

const USER_AGENT: &str = concat!("Footnote/", env!("CARGO_PKG_VERSION"), " (desktop research assistant)");
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Cheap to clone. Each client is built on first use, since loading the trust store takes a moment.
#[derive(Clone, Default)]
pub struct Net(Arc<Clients>);

#[derive(Default)]
struct Clients {
    proxies: OnceLock<Matcher>,
    direct: OnceLock<Result<Client>>,
    public_only: OnceLock<Result<Client>>,
    proxied: OnceLock<Result<Client>>,
}

impl Net {
    /// A request to a configured service. Redirects are not followed, so its key goes nowhere else.
    pub fn service(&self, method: Method, url: Url) -> Result<RequestBuilder> {
        Ok(self.client(&url, true)?.request(method, url))
    }

    fn client(&self, url: &Url, may_be_private: bool) -> Result<Client> {
        let clients = &self.0;
        let client = if self.is_proxied(url) {
            clients.proxied.get_or_init(|| build(Client::builder()))
        } else if may_be_private {
            clients.direct.get_or_init(|| build(Client::builder().no_proxy()))
        } else {
            clients.public_only.get_or_init(|| build(Client::builder().no_proxy().dns_resolver(guard::PublicOnly)))
        };
        client.clone()
    }

    /// A proxy cannot reach this computer or its network, whatever the system's exceptions say.
    fn is_proxied(&self, url: &Url) -> bool {
        let proxies = self.0.proxies.get_or_init(Matcher::from_system);
        !guard::looks_private(url) && url.as_str().parse().is_ok_and(|uri| proxies.intercept(&uri).is_some())
    }
}

fn build(builder: ClientBuilder) -> Result<Client> {
    builder
        .user_agent(USER_AGENT)
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(reqwest::redirect::Policy::none())
        .build()
        .map_err(|error| Problem::Internal { detail: cause(&error) })
}

/// The innermost cause, such as "Connection refused". The outer ones are vague, and quote the address with any key in it.
pub fn cause(error: &reqwest::Error) -> String {
    let innermost = causes(error).last();
    innermost.map_or_else(|| "the request failed".into(), ToString::to_string)
}

fn causes(error: &reqwest::Error) -> impl Iterator<Item = &(dyn std::error::Error + 'static)> {
    std::iter::successors(std::error::Error::source(error), |error| error.source())
}

/// The body after decompression, or None as soon as it passes `megabytes`.
pub async fn read_capped(response: Response, megabytes: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let cap = megabytes << 20;
    if response.content_length().is_some_and(|length| length > cap as u64) {
        return Ok(None);
    }
    let mut body = Vec::new();
    let mut chunks = response.bytes_stream();
    while let Some(chunk) = chunks.next().await {
        body.extend_from_slice(&chunk?);
        if body.len() > cap {
            return Ok(None);
        }
    }
    Ok(Some(body))
}

/// A header's value, if it is there and is text.
pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
