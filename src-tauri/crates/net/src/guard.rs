//! Keeps addresses from models, hits and pages away from this computer and its network.
//!
//! An address is judged twice: by its spelling, and by what its name resolves to. The second happens inside the
//! connection's own look-up, so the address that was judged is the one connected to. A proxy resolves names itself,
//! and then only the spelling is judged.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::LazyLock;

use footnote_protocol::{Result, WebProblem};
use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use crate::{is_on_site, site_name};

#[derive(Clone, Debug, Default)]
pub struct Guard {
    pub allow_hosts: Vec<String>,
    pub block_sites: Vec<String>,
    /// If there are any, no other site is opened.
    pub only_sites: Vec<String>,
}

impl Guard {
    /// By the user's lists of sites alone.
    pub fn admits_site(&self, url: &Url) -> bool {
        let is_among =
            |sites: &[String]| sites.iter().filter_map(|site| site_name(site)).any(|site| is_on_site(url, &site));
        !is_among(&self.block_sites) && (self.only_sites.is_empty() || is_among(&self.only_sites))
    }

    pub(crate) fn allows_private(&self, url: &Url) -> bool {
        is_listed(url, &self.allow_hosts)
    }

    pub fn judge(&self, url: &Url) -> Result<()> {
        let host = url.host_str().unwrap_or_default().into();
        if !self.admits_site(url) {
            return Err(WebProblem::SiteExcluded { host }.into());
        } else if looks_private(url) && !self.allows_private(url) {
            return Err(WebProblem::PrivateAddress { host }.into());
        }
        Ok(())
    }
}

/// Whether the host is among `hosts`, as it is written there.
pub fn is_listed(url: &Url, hosts: &[String]) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    hosts.iter().any(|listed| listed.trim_matches(['[', ']']).eq_ignore_ascii_case(host))
}

pub fn looks_private(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(ip)) => !is_public(ip.into()),
        Some(Host::Ipv6(ip)) => !is_public(ip.into()),
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            !name.contains('.')
                || [".localhost", ".local", ".internal", ".home.arpa"].iter().any(|end| name.ends_with(end))
        }
        None => true,
    }
}

fn networks<const N: usize>(list: [&str; N]) -> [IpNet; N] {
    list.map(|network| network.parse().expect("a valid network"))
}

fn is_public(ip: IpAddr) -> bool {
    static SPECIAL: LazyLock<[IpNet; 17]> = LazyLock::new(|| {
        networks([
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
        ])
    });
    match ip.to_canonical() {
        // NAT64 is how a network with only IPv6 reaches IPv4 sites.
        IpAddr::V6(ip) if ip.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            is_public(Ipv4Addr::from_bits(ip.to_bits() as u32).into())
        }
        IpAddr::V6(ip) if ip.segments()[0] & 0xe000 != 0x2000 => false,
        ip => !SPECIAL.iter().any(|network| network.contains(&ip)),
    }
}

/// Proxies common in China answer every look-up with a stand-in from 198.18.0.0/15.
fn may_resolve_to(ip: IpAddr) -> bool {
    is_public(ip) || matches!(ip, IpAddr::V4(ip) if matches!(ip.octets(), [198, 18 | 19, ..]))
}

pub(crate) fn keep_public(host: &str, found: impl Iterator<Item = SocketAddr>) -> Result<Vec<SocketAddr>> {
    let public: Vec<_> = found.filter(|address| may_resolve_to(address.ip())).collect();
    if public.is_empty() { Err(WebProblem::PrivateAddress { host: host.into() }.into()) } else { Ok(public) }
}

pub(crate) struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            Ok(Box::new(keep_public(name.as_str(), found)?.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(guard: &Guard, address: &str) -> bool {
        guard.judge(&Url::parse(address).unwrap()).is_ok()
    }

    #[test]
    fn private_spellings_are_refused() {
        let hosts = "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 \
            198.18.0.1 255.255.255.255 [::1] [::] [::ffff:10.0.0.1] [fd00::1] [fe80::1] [64:ff9b::7f00:1] [2002:7f00:1::] \
            localhost LOCALHOST. app.localhost printer printer.local";
        for host in hosts.split(' ') {
            assert!(!passes(&Guard::default(), &format!("http://{host}/")), "{host}");
        }
    }

    #[test]
    fn public_spellings_pass() {
        for host in ["example.org", "172.32.0.1", "[2606:4700::1]", "[64:ff9b::ac20:1]", "例子.中国"] {
            assert!(passes(&Guard::default(), &format!("https://{host}/")), "{host}");
        }
    }

    #[test]
    fn an_allowed_host_passes_on_any_port_and_allows_no_other() {
        let guard = Guard { allow_hosts: vec!["127.0.0.1".into(), "::1".into(), "Wiki".into()], ..Guard::default() };
        assert!(["http://127.0.0.1:81/", "http://[::1]/", "http://wiki/"].iter().all(|url| passes(&guard, url)));
        assert!(!passes(&guard, "http://localhost/") && !passes(&guard, "http://127.0.0.2/"));
    }

    #[test]
    fn sites_are_blocked_or_confined_with_their_subdomains() {
        let guard = Guard {
            block_sites: vec!["*.Spam.example".into()],
            only_sites: vec!["https://www.example/x".into()],
            ..Guard::default()
        };
        assert!(["https://a.example/", "https://notspam.example/"].iter().all(|url| passes(&guard, url)));
        assert!(
            !["https://spam.example./", "https://a.spam.example/", "https://example.org/"]
                .iter()
                .any(|url| passes(&guard, url))
        );
    }

    #[test]
    fn a_name_is_connected_only_to_its_public_addresses() {
        let kept = |ips: &[&str]| {
            let found = ips.iter().map(|ip| SocketAddr::new(ip.parse().unwrap(), 0));
            keep_public("example.org", found).map(|all| all.iter().map(|a| a.ip().to_string()).collect::<Vec<_>>())
        };
        assert_eq!(kept(&["10.0.0.1", "172.32.0.1"]), Ok(vec!["172.32.0.1".into()]));
        assert_eq!(kept(&["198.19.0.7"]), Ok(vec!["198.19.0.7".into()]));
        assert_eq!(kept(&["127.0.0.1", "::1"]), Err(WebProblem::PrivateAddress { host: "example.org".into() }.into()));
    }
}
