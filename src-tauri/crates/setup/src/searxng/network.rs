//! How SearXNG's container is reached, and how it reaches the user's proxy.

use std::net::TcpListener;

use footnote_net::{Net, parse_address};
use footnote_protocol::{Result, SearchProblem};
use sha2::{Digest, Sha256};
use url::{Host, Url};

pub const LOOPBACK: &str = "127.0.0.1";
/// Docker Desktop and Podman's virtual machine both give this name to the computer that they run on.
const OUTER_COMPUTER: &str = "host.docker.internal";
/// It stands for any engine when the proxy is chosen.
const SOME_ENGINE: &str = "https://www.bing.com";

pub struct Network {
    /// As the container must name it.
    pub proxy: Option<Url>,
    /// On Linux a proxy on loopback can be reached only by sharing the computer's network. SearXNG then listens on this port.
    pub shared_port: Option<u16>,
}

impl Network {
    /// `engine` is the container engine's address.
    pub fn for_proxy_of(net: &Net, engine: &str) -> Result<Self> {
        let mut proxy = net.proxy_address(&parse_address(SOME_ENGINE)?)?;
        let Some(own) = proxy.as_mut().filter(|proxy| is_loopback(proxy)) else {
            return Ok(Self { proxy, shared_port: None });
        };
        let failed = |detail: String| SearchProblem::ContainerSilent { detail };
        if !cfg!(target_os = "linux") || engine.contains("/.docker/desktop/") {
            own.set_host(Some(OUTER_COMPUTER)).map_err(|error| failed(error.to_string()))?;
            return Ok(Self { proxy, shared_port: None });
        }
        let free = TcpListener::bind((LOOPBACK, 0)).and_then(|free| free.local_addr());
        Ok(Self { proxy, shared_port: Some(free.map_err(|error| failed(error.to_string()))?.port()) })
    }

    /// A container that was made for another mark must be made anew. It is a hash, since the proxy may have a login.
    pub fn mark(&self) -> String {
        hex::encode(Sha256::digest(format!("{:?} {:?}", self.proxy.as_ref().map(Url::as_str), self.shared_port)))
    }

    pub fn variables(&self) -> Vec<String> {
        // The image's own four threads would make searches queue.
        let threads = "GRANIAN_BLOCKING_THREADS=16".into();
        match self.shared_port {
            Some(port) => vec![
                threads,
                format!("GRANIAN_HOST={LOOPBACK}"),
                format!("SEARXNG_PORT={port}"),
                format!("GRANIAN_PORT={port}"),
            ],
            // The image binds `::`, and crashes where IPv6 is off.
            None => vec![threads, "GRANIAN_HOST=0.0.0.0".into()],
        }
    }
}

fn is_loopback(proxy: &Url) -> bool {
    // The host of a socks address is not parsed as a web address's is.
    match Host::parse(proxy.host_str().unwrap_or_default()) {
        Ok(Host::Ipv4(address)) => address.is_loopback(),
        Ok(Host::Ipv6(address)) => address.is_loopback(),
        Ok(Host::Domain(name)) => name == "localhost",
        Err(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_virtual_machine_loopback_gets_the_name_of_the_computer_outside() {
        let proxy = |setting: &str| {
            let network =
                Network::for_proxy_of(&Net::default().via(setting), "unix:///home/me/.docker/desktop/docker.sock")
                    .unwrap();
            assert_eq!(network.shared_port, None);
            network.proxy.map(String::from)
        };
        assert_eq!(proxy("socks5://127.0.0.1:1080").unwrap(), "socks5h://host.docker.internal:1080/");
        assert_eq!(proxy("proxy.example:3128").unwrap(), "http://proxy.example:3128/");
        assert_eq!(proxy("none"), None);
    }
}
