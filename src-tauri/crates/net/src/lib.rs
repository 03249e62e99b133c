//! The one HTTP client. Services that the user configured go through [`Net::service`]; every other address, whoever
//! supplied it, goes through the [`Guard`].

mod address;
mod fetch;
mod guard;
mod in_text;
mod proxy;
mod redact;
mod tunnel;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use footnote_protocol::{Problem, Result};
use futures_util::StreamExt;
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::header::HeaderMap;
use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder, Response};
use url::Url;

pub use address::{canonical, endpoint, host_name, is_on_site, owner_of, parse_address, site_name};
pub use fetch::{DOWNLOAD_MEGABYTES, Download, PAGE_MEGABYTES};
pub use guard::{Guard, is_listed, looks_private};
pub use in_text::{addresses_in, first_link, is_written_in, without_fragment};
pub use proxy::check_proxy;
pub use redact::Redactor;

use self::proxy::Proxy;

pub const PRODUCT: &str = concat!("Footnote/", env!("CARGO_PKG_VERSION"));
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REDIRECTS: usize = 10;

/// Cheap to clone. The default uses the system's proxy.
#[derive(Clone)]
pub struct Net {
    proxies: Arc<Result<Matcher>>,
    /// Each is built on first use, since loading the trust store takes a moment.
    clients: Arc<Mutex<Clients>>,
}

/// By route, by how many redirects are followed, and by whether it may meet TLS.
type Clients = HashMap<(Route, usize, bool), Result<Client>>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Route {
    Direct,
    PublicOnly,
    Through(Proxy),
}

impl Default for Net {
    fn default() -> Self {
        Self { proxies: Arc::new(proxy::matcher("")), clients: Arc::default() }
    }
}

impl Net {
    /// With `web.proxy` in force, and the connections shared. A wrong setting fails only the requests that it would carry.
    pub fn via(&self, proxy: &str) -> Self {
        Self { proxies: Arc::new(proxy::matcher(proxy)), clients: self.clients.clone() }
    }

    /// A request to a configured service. Redirects are not followed, so its key goes nowhere else.
    pub fn service(&self, method: Method, url: Url) -> Result<RequestBuilder> {
        Ok(self.client(&url, true, 0)?.request(method, url))
    }

    /// A request to an address that a model, a hit or a page supplied. Redirects are not followed.
    pub fn guarded(&self, method: Method, url: &Url, guard: &Guard) -> Result<RequestBuilder> {
        guard.judge(url)?;
        Ok(self.client(url, guard.allows_private(url), 0)?.request(method, url.clone()))
    }

    /// For downloads from `url`'s host that send no key and are checked by hash, and so may follow any redirect.
    pub fn download_client(&self, url: &Url) -> Result<Client> {
        self.client(url, true, REDIRECTS)
    }

    /// For the reply to a request that carried `keys`. A proxy's own error page may quote its login too.
    pub fn redactor(&self, url: &Url, keys: impl IntoIterator<Item = String>) -> Redactor {
        let login = self.proxy_for(url).ok().flatten().and_then(|proxy| proxy.login_as_sent());
        Redactor::new(keys.into_iter().chain(login), "[key]")
    }

    /// The proxy that would carry a request to `url`, with its login, for a program that must use it too.
    pub fn proxy_address(&self, url: &Url) -> Result<Option<Url>> {
        Ok(self.proxy_for(url)?.map(|proxy| proxy.address_with_login()))
    }

    fn proxy_for(&self, url: &Url) -> Result<Option<Proxy>> {
        proxy::choose(&self.proxies, url)
    }

    fn client(&self, url: &Url, may_be_private: bool, redirects: usize) -> Result<Client> {
        let unproxied = if may_be_private { Route::Direct } else { Route::PublicOnly };
        let route = self.proxy_for(url)?.map_or(unproxied, Route::Through);
        let may_meet_tls = url.scheme() != "http" || redirects > 0 || matches!(route, Route::Through(_));
        let mut clients = self.clients.lock().unwrap_or_else(PoisonError::into_inner);
        let client = clients.entry((route, redirects, may_meet_tls)).or_insert_with_key(|(route, ..)| {
            build(route, redirects, may_meet_tls).map_err(|error| Problem::Internal { detail: cause(&error) })
        });
        client.clone()
    }
}

fn build(route: &Route, redirects: usize, may_meet_tls: bool) -> reqwest::Result<Client> {
    let builder = Client::builder()
        .no_proxy()
        .user_agent(format!("{PRODUCT} (desktop research assistant)"))
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(if redirects == 0 { Policy::none() } else { Policy::limited(redirects) });
    // A model on this computer need not wait for the trust store.
    let builder = if may_meet_tls { builder } else { builder.tls_certs_only([]) };
    match route {
        Route::Direct => builder,
        Route::PublicOnly => builder.dns_resolver(guard::PublicOnly),
        Route::Through(proxy) => builder.proxy(proxy.for_client()?),
    }
    .build()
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
