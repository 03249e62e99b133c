//! Where a container engine listens.

use bollard::Docker;
use bollard::errors::Error;
use footnote_protocol::{Result, SetupProblem};
use futures_util::future::join_all;
use tokio::time::timeout;

use super::{ContainerEngine, SHORT_WAIT, detail};

impl ContainerEngine {
    /// Those that answer, in the order of `addresses`. There is at least one.
    pub async fn find(addresses: &[String]) -> Result<Vec<Self>> {
        let outcomes = join_all(addresses.iter().map(|address| Self::connect(address))).await;
        let (mut engines, mut failures) = (Vec::new(), Vec::new());
        for (address, outcome) in addresses.iter().zip(outcomes) {
            match outcome {
                Ok(engine) => engines.push(engine),
                // Most of the usual sockets are absent on any computer, and would bury the one that refused.
                Err(Error::SocketNotFoundError(_)) if addresses.len() > 1 => {}
                Err(Error::SocketNotFoundError(_)) => failures.push(format!("{address}: no such socket")),
                Err(error) => failures.push(format!("{address}: {}", detail(&error))),
            }
        }
        if !engines.is_empty() {
            return Ok(engines);
        }
        let detail = if failures.is_empty() { "no socket in the usual places".into() } else { failures.join("; ") };
        Err(SetupProblem::NoContainerEngine { detail }.into())
    }

    async fn connect(address: &str) -> Result<Self, Error> {
        let api = Docker::connect_with_host(address)?;
        timeout(SHORT_WAIT, api.ping()).await.map_err(|_| Error::RequestTimeoutError)??;
        Ok(Self { api, address: address.into() })
    }
}

/// In the form of `DOCKER_HOST`.
pub fn usual_addresses() -> Vec<String> {
    candidates(std::env::consts::OS, |name| std::env::var(name).ok())
}

fn candidates(system: &str, variable: impl Fn(&str) -> Option<String>) -> Vec<String> {
    const PIPES: [&str; 3] = ["docker_engine", "dockerDesktopLinuxEngine", "podman-machine-default"];
    /// Each under the folder that a variable names, or else from the root.
    const SOCKETS: [(Option<&str>, &str); 12] = [
        (None, "var/run/docker.sock"),
        (Some("XDG_RUNTIME_DIR"), "docker.sock"),
        (Some("HOME"), ".docker/run/docker.sock"),
        (Some("HOME"), ".docker/desktop/docker.sock"),
        (Some("HOME"), ".colima/default/docker.sock"),
        (Some("HOME"), ".config/colima/default/docker.sock"),
        (Some("HOME"), ".orbstack/run/docker.sock"),
        (Some("HOME"), ".rd/docker.sock"),
        (Some("XDG_RUNTIME_DIR"), "podman/podman.sock"),
        (Some("TMPDIR"), "podman/podman-machine-default-api.sock"),
        (Some("HOME"), ".local/share/containers/podman/machine/podman.sock"),
        (None, "run/podman/podman.sock"),
    ];
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    if let Some(chosen) = variable("DOCKER_HOST") {
        return vec![chosen];
    }
    if system == "windows" {
        return PIPES.map(|pipe| format!("npipe:////./pipe/{pipe}")).into();
    }
    let address = |(folder, socket): (Option<&'static str>, &str)| {
        let folder = folder.map_or(Some(String::new()), variable)?;
        Some(format!("unix://{}/{socket}", folder.trim_end_matches('/')))
    };
    SOCKETS.into_iter().filter_map(address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(system: &str, variables: &[(&str, &str)]) -> Vec<String> {
        candidates(system, |name| variables.iter().find(|(set, _)| *set == name).map(|(_, value)| (*value).into()))
    }

    #[test]
    fn docker_host_is_the_only_candidate_unless_it_is_empty() {
        for system in ["linux", "windows"] {
            assert_eq!(listed(system, &[("DOCKER_HOST", "unix:///mine"), ("HOME", "/home/a")]), ["unix:///mine"]);
        }
        let system_wide = ["unix:///var/run/docker.sock", "unix:///run/podman/podman.sock"];
        assert_eq!(listed("linux", &[("DOCKER_HOST", "")]), system_wide);
    }

    #[test]
    fn the_usual_places_follow_the_system_and_the_users_folders() {
        let found = listed("macos", &[("HOME", "/Users/a"), ("TMPDIR", "/t/"), ("XDG_RUNTIME_DIR", "/run/user/7")]);
        for socket in [
            "/Users/a/.docker/run/docker.sock",
            "/Users/a/.colima/default/docker.sock",
            "/t/podman/podman-machine-default-api.sock",
            "/run/user/7/podman/podman.sock",
        ] {
            assert!(found.contains(&format!("unix://{socket}")), "{socket} in {found:?}");
        }
        assert_eq!(listed("windows", &[("HOME", "C:/a")])[0], "npipe:////./pipe/docker_engine");
    }
}
