//! Which proxy, if any, carries a request.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine as _};
use footnote_protocol::{Result, WebProblem};
use hyper_util::client::proxy::matcher::Matcher;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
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

    pub fn address_with_login(&self) -> Url {
        let sent = self.login_as_sent().and_then(|login| BASE64_STANDARD_NO_PAD.decode(login).ok());
        let sent = sent.and_then(|login| String::from_utf8(login).ok());
        let of_socks = self.socks_login.as_ref().map(|(user, password)| (user.as_str(), password.as_str()));
        let mut url = self.url.clone();
        if let Some((user, password)) = sent.as_deref().and_then(|login| login.split_once(':')).or(of_socks) {
            let encoded = |text| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
            // These fail only for an address with no host.
            let _ = (url.set_username(&encoded(user)), url.set_password(Some(&encoded(password))));
        }
        url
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
        "" => Ok(of_system()),
        NONE => Ok(Matcher::builder().build()),
        list if list.contains('=') => Ok(by_protocol(list, "").ok_or(WebProblem::SettingsProxyInvalid)?),
        address => {
            Ok(Matcher::builder().all(whole_address(address, "http").ok_or(WebProblem::SettingsProxyInvalid)?).build())
        }
    }
}

/// Proxy programs show their address with no scheme.
fn whole_address(address: &str, usual_scheme: &str) -> Option<String> {
    let whole = if address.contains("://") { address.to_owned() } else { format!("{usual_scheme}://{address}") };
    let url = Url::parse(&whole).ok()?;
    let is_known = matches!(url.scheme(), "http" | "https" | "socks5" | "socks5h");
    // A login would lie in a plain file.
    (is_known && url.has_host() && url.username().is_empty() && url.password().is_none()).then(|| url.into())
}

/// The library takes `https=` in Windows' list for a proxy that speaks TLS, and passes over `socks=`.
fn of_system() -> Matcher {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let listed =
        footnote_process::windows_proxy().filter(|_| !["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY"].iter().any(is_set));
    listed.and_then(|(list, exceptions)| by_protocol(&list, &exceptions)).unwrap_or_else(Matcher::from_system)
}

/// Reads Windows' form, `http=HOST:PORT;https=HOST:PORT;socks=HOST:PORT`. Each name tells what that proxy carries.
fn by_protocol(list: &str, exceptions: &str) -> Option<Matcher> {
    let mut matcher = Matcher::builder().no(exceptions.replace(';', ",").replace("*.", ""));
    let mut is_empty = true;
    for entry in list.split([';', ' ']).filter(|entry| !entry.is_empty()) {
        let (carried, address) = entry.split_once('=')?;
        matcher = match carried.to_ascii_lowercase().as_str() {
            "http" => matcher.http(whole_address(address, "http")?),
            "https" => matcher.https(whole_address(address, "http")?),
            "socks" => matcher.all(whole_address(address, "socks5")?),
            _ => continue,
        };
        is_empty = false;
    }
    (!is_empty).then(|| matcher.build())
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
    fn a_list_by_protocol_names_plain_proxies() {
        let list = "http=127.0.0.1:1;HTTPS=127.0.0.1:2; ftp=127.0.0.1:3";
        assert_eq!(chosen(list, "http://a.example/"), Ok(Some("http://127.0.0.1:1/".into())));
        assert_eq!(chosen(list, "https://a.example/"), Ok(Some("http://127.0.0.1:2/".into())));
        assert_eq!(chosen("socks=127.0.0.1:4", "https://a.example/"), Ok(Some("socks5h://127.0.0.1:4/".into())));
        let with_exceptions = Ok(by_protocol(list, "*.b.example;<local>").unwrap());
        assert!(choose(&with_exceptions, &Url::parse("https://www.b.example/").unwrap()).unwrap().is_none());
    }

    #[test]
    fn a_login_can_be_passed_on() {
        for scheme in ["http", "socks5h"] {
            let address = format!("{scheme}://me:a%40b%25@p.example:1/");
            let matcher = Ok(Matcher::builder().all(address.clone()).build());
            let proxy = choose(&matcher, &Url::parse("https://a.example/").unwrap()).unwrap().unwrap();
            assert_eq!(proxy.address_with_login().as_str(), address);
        }
    }

    #[test]
    fn a_wrong_proxy_fails_public_requests_and_leaves_private_ones_alone() {
        for setting in [
            "ftp://p.example",
            "http://me:secret@p.example",
            "two words",
            "ftp=p.example:1",
            "http=me:secret@p.example",
        ] {
            assert_eq!(
                chosen(setting, "https://a.example/"),
                Err(WebProblem::SettingsProxyInvalid.into()),
                "{setting}"
            );
            assert_eq!(chosen(setting, "http://localhost:8080/"), Ok(None));
        }
    }
}
