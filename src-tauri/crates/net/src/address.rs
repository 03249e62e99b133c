use footnote_protocol::{Problem, Result, WebProblem};
use url::Url;

/// An http or https address with no password in it, which would end up in the record and the logs.
pub fn parse_address(text: &str) -> Result<Url> {
    let bad = || Problem::from(WebProblem::BadAddress { url: text.chars().take(200).collect() });
    let url = Url::parse(text.trim()).map_err(|_| bad())?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(WebProblem::AddressHasPassword.into());
    }
    if matches!(url.scheme(), "http" | "https") { Ok(url) } else { Err(bad()) }
}

/// `path` under `base`, keeping any sub-path and query that `base` has.
pub fn endpoint(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url
}

/// The host in a site as people and models write one: `example.org`, `*.example.org`, `site:…` or a whole address.
pub fn site_name(text: &str) -> Option<String> {
    let bare = without_scheme(text.trim().trim_start_matches("site:")).trim_start_matches(['*', '.']);
    Url::parse(&format!("https://{bare}"))
        .ok()?
        .host_str()
        .map(|host| host.trim_start_matches("www.").trim_end_matches('.').into())
}

/// The host in a name or a whole address, as the guard compares it.
pub fn host_name(text: &str) -> Result<String> {
    let bare = without_scheme(text.trim());
    let is_bare_ipv6 = bare.parse::<std::net::Ipv6Addr>().is_ok();
    let url = parse_address(&if is_bare_ipv6 { format!("http://[{bare}]") } else { format!("http://{bare}") })?;
    Ok(url.host_str().unwrap_or_default().into())
}

/// An address may hold another, as an archive's does.
fn without_scheme(text: &str) -> &str {
    text.split_once("://").filter(|(scheme, _)| !scheme.contains('/')).map_or(text, |(_, rest)| rest)
}

/// Subdomains included. `site` is from [`site_name`].
pub fn is_on_site(url: &Url, site: &str) -> bool {
    let host = url.host_str().unwrap_or_default().trim_end_matches('.');
    host.strip_suffix(site).is_some_and(|before| before.is_empty() || before.ends_with('.'))
}

/// What the pages of one site share: the name that was registered, such as bbc.co.uk, or else the host and port.
pub fn owner_of(url: &Url) -> String {
    url.domain().and_then(psl::domain_str).unwrap_or(url.authority()).into()
}

/// One spelling for the addresses that lead to the same page. It is an identity, not an address to open.
pub fn canonical(url: &Url) -> String {
    const TRACKERS: [&str; 6] = ["fbclid", "gclid", "msclkid", "mc_cid", "mc_eid", "spm"];
    let host = url.host_str().unwrap_or_default();
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    let mut identity =
        format!("{}{port}{}", host.strip_prefix("www.").unwrap_or(host), url.path().trim_end_matches('/'));
    let kept = url.query().into_iter().flat_map(|query| query.split('&')).filter(|pair| {
        let name = pair.split('=').next().unwrap_or_default();
        !(name.is_empty() || name.starts_with("utm_") || TRACKERS.contains(&name))
    });
    for (position, pair) in kept.enumerate() {
        identity.push(if position == 0 { '?' } else { '&' });
        identity.push_str(pair);
    }
    identity
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identity(text: &str) -> String {
        canonical(&parse_address(text).unwrap())
    }

    #[test]
    fn spellings_of_one_page_share_an_identity() {
        for spelling in ["http://WWW.Example.org/a/?id=1#top", "https://example.org:443/a?utm_source=x&id=1&gclid=y"] {
            assert_eq!(identity(spelling), "example.org/a?id=1");
        }
        assert_ne!(identity("https://example.org/a?id=1"), identity("https://example.org/a?id=2"));
        assert_ne!(identity("https://example.org/a"), identity("https://example.org:8443/a"));
    }

    #[test]
    fn only_web_addresses_without_passwords_are_taken() {
        for text in ["file:///etc/hosts", "localhost:8080", "javascript:alert(1)", ""] {
            assert_eq!(parse_address(text).unwrap_err().code(), "bad_address", "{text}");
        }
        assert_eq!(parse_address("https://me:secret@example.org"), Err(WebProblem::AddressHasPassword.into()));
    }

    #[test]
    fn an_endpoint_keeps_the_sub_path() {
        for base in ["https://example.org/searxng", "https://example.org/searxng/"] {
            assert_eq!(endpoint(&Url::parse(base).unwrap(), "search").as_str(), "https://example.org/searxng/search");
        }
    }
}
