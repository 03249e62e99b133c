//! Which proxy, if any, carries a request.

use footnote_protocol::{Result, WebProblem};
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::header::HeaderValue;
use url::Url;

use crate::guard::looks_private;

/// The value of `web.proxy` that means no proxy, whatever the system has.
const NONE: &str = "none";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Proxy {
    pub url: Url,
    pub http_login: Option<HeaderValue>,
    pub socks_login: Option<(String, String)>,
}

impl Proxy {
    pub fn is_socks(&self) -> bool {
        self.url.scheme().starts_with("socks")
    }

    /// In Base64, without the scheme before it and the padding after it.
    pub fn login_as_sent(&self) -> Option<String> {
        Some(self.http_login.as_ref()?.to_str().ok()?.trim_start_matches("Basic ").trim_end_matches('=').into())
    }

    pub fn for_client(&self) -> reqwest::Result<reqwest::Proxy> {
        let proxy = reqwest::Proxy::all(self.url.clone())?;
        Ok(match (&self.http_login, &self.socks_login) {
            (Some(login), _) => proxy.custom_http_auth(login.clone()),
            (_, Some((user, password))) => proxy.basic_auth(user, password),
            _ => proxy,
        })
    }
}

/// An error unless `setting` is a usable `web.proxy`.
pub fn check_proxy(setting: &str) -> Result<()> {
    matcher(setting).map(drop)
}

pub(crate) fn matcher(setting: &str) -> Result<Matcher> {
    match setting.trim() {
        "" => Ok(Matcher::from_system()),
        NONE => Ok(Matcher::builder().build()),
        address => {
            // Proxy programs show their address with no scheme.
            let whole = if address.contains("://") { address.to_owned() } else { format!("http://{address}") };
            let url = Url::parse(&whole).ok().filter(|url| {
                let is_known = matches!(url.scheme(), "http" | "https" | "socks5" | "socks5h");
                // A login would lie in a plain file.
                is_known && url.has_host() && url.username().is_empty() && url.password().is_none()
            });
            Ok(Matcher::builder().all(String::from(url.ok_or(WebProblem::SettingsProxyInvalid)?)).build())
        }
    }
}

/// A proxy cannot reach this computer or its network, whatever the system's exceptions say.
pub(crate) fn choose(matcher: &Result<Matcher>, url: &Url) -> Result<Option<Proxy>> {
    if looks_private(url) {
        return Ok(None);
    }
    let matcher = matcher.as_ref().map_err(Clone::clone)?;
    let Some(found) = url.origin().ascii_serialization().parse().ok().and_then(|uri| matcher.intercept(&uri)) else {
        return Ok(None);
    };
    // With plain socks5 the name would be looked up here, where it may be blocked, and its address never judged.
    let address = found.uri().to_string().replacen("socks5://", "socks5h://", 1);
    Ok(Some(Proxy {
        url: Url::parse(&address).map_err(|_| WebProblem::SettingsProxyInvalid)?,
        http_login: found.basic_auth().cloned(),
        socks_login: found.raw_auth().map(|(user, password)| (user.into(), password.into())),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(setting: &str, address: &str) -> Result<Option<String>> {
        Ok(choose(&matcher(setting), &Url::parse(address).unwrap())?.map(|proxy| proxy.url.into()))
    }

    #[test]
    fn a_proxy_is_taken_as_people_write_it_and_resolves_names_itself() {
        assert_eq!(chosen(" 127.0.0.1:7890 ", "https://a.example/"), Ok(Some("http://127.0.0.1:7890/".into())));
        assert_eq!(chosen("SOCKS5://p.example:1", "http://a.example/"), Ok(Some("socks5h://p.example:1/".into())));
        assert_eq!(chosen("none", "https://a.example/"), Ok(None));
    }

    #[test]
    fn a_wrong_proxy_fails_public_requests_and_leaves_private_ones_alone() {
        for setting in ["ftp://p.example", "http://me:secret@p.example", "two words"] {
            assert_eq!(
                chosen(setting, "https://a.example/"),
                Err(WebProblem::SettingsProxyInvalid.into()),
                "{setting}"
            );
            assert_eq!(chosen(setting, "http://localhost:8080/"), Ok(None));
        }
    }
}
