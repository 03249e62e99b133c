//! Docker or Podman, through the API that both speak.

mod build;
mod find;
mod pull;

use bollard::Docker;
use bollard::errors::Error;
use bollard::models::{ContainerInspectResponse, ResourcesUlimits};
use bollard::query_parameters::{LogsOptions, RemoveContainerOptions, RemoveImageOptions, UploadToContainerOptions};
use footnote_protocol::{Result, SetupProblem};
use futures_util::StreamExt;
use tokio::time::timeout;

pub use self::find::usual_addresses;
use crate::text::{append_to_log, innermost_cause};

/// For what a working engine answers at once. It allows for a Podman that systemd starts on the first request.
const SHORT_WAIT: std::time::Duration = std::time::Duration::from_secs(5);

#[derive(Clone)]
pub struct ContainerEngine {
    pub api: Docker,
    /// In the form of `DOCKER_HOST`.
    pub address: String,
}

impl ContainerEngine {
    /// Asked for only when it is shown, since Podman is slow to give its version.
    pub async fn name(&self) -> &'static str {
        let version = timeout(SHORT_WAIT, self.api.version()).await.ok().and_then(Result::ok);
        let components = version.and_then(|version| version.components).unwrap_or_default();
        if components.iter().any(|component| component.name.contains("Podman")) { "Podman" } else { "Docker" }
    }

    /// The outcome of a call to the API, with any failure put as a problem.
    pub async fn checked<T>(&self, outcome: Result<T, Error>) -> Result<T> {
        match outcome {
            Ok(value) => Ok(value),
            Err(error) => {
                Err(SetupProblem::ContainerFailed { engine: self.name().await.into(), detail: detail(&error) }.into())
            }
        }
    }

    pub async fn inspect(&self, container: &str) -> Result<Option<ContainerInspectResponse>> {
        let details = self.api.inspect_container(container, None).await.or_else(|error| match &error {
            Error::JsonDataError { contents, .. } => with_dockers_status(contents).ok_or(error),
            _ => Err(error),
        });
        self.checked(if_found(details)).await
    }

    /// In place of a bind mount, whose owner the image may change and which an engine in a virtual machine may not see.
    pub async fn upload(&self, container: &str, folder: &str, name: &str, contents: &[u8]) -> Result<()> {
        let body = bollard::body_full(self.checked(archive_of(name, contents)).await?.into());
        let options = UploadToContainerOptions { path: folder.into(), ..Default::default() };
        self.checked(self.api.upload_to_container(container, Some(options), body).await).await
    }

    /// Empty if the engine keeps no log.
    pub async fn recent_log(&self, container: &str) -> String {
        // With `tail`, Podman loses the start of a line that was written in pieces.
        let options = LogsOptions { stdout: true, stderr: true, tail: "all".into(), ..Default::default() };
        let pieces = self.api.logs(container, Some(options)).take_until(tokio::time::sleep(SHORT_WAIT));
        let (mut pieces, mut log) = (std::pin::pin!(pieces), Vec::new());
        while let Some(Ok(piece)) = pieces.next().await {
            append_to_log(&mut log, piece.as_ref());
        }
        String::from_utf8_lossy(&log).into_owned()
    }

    /// With its volumes, whether it is running, stopped or gone already.
    pub async fn remove(&self, container: &str) -> Result<()> {
        let options = RemoveContainerOptions { force: true, v: true, ..Default::default() };
        self.checked(if_found(self.api.remove_container(container, Some(options)).await)).await.map(drop)
    }

    /// It may be gone already.
    pub async fn remove_image(&self, image: &str) -> Result<()> {
        let options = RemoveImageOptions { force: true, ..Default::default() };
        self.checked(if_found(self.api.remove_image(image, Some(options), None).await)).await.map(drop)
    }
}

fn archive_of(name: &str, contents: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_ustar());
    header.set_size(contents.len() as u64);
    header.set_mode(0o644);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
    Ok(archive.append_data(&mut header, name, contents).and_then(|()| archive.into_inner())?)
}

/// Podman's own limits are higher than some hosts let it set, and then no container starts.
pub fn modest_limits() -> Vec<ResourcesUlimits> {
    let limit = |name: &str, most| ResourcesUlimits { name: Some(name.into()), soft: Some(most), hard: Some(most) };
    vec![limit("nofile", 4096), limit("nproc", 2048)]
}

/// Podman has states that Docker lacks, and for which bollard refuses the whole reply.
fn with_dockers_status(reply: &str) -> Option<ContainerInspectResponse> {
    let mut details: serde_json::Value = serde_json::from_str(reply).ok()?;
    let status = details.pointer_mut("/State/Status")?;
    *status = match status.as_str()? {
        "configured" | "initialized" => "created",
        "stopped" | "unknown" => "exited",
        _ => return None,
    }
    .into();
    serde_json::from_value(details).ok()
}

fn if_found<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::DockerResponseServerError { status_code: 404, .. }) => Ok(None),
        other => other.map(Some),
    }
}

/// Without bollard's framing, which says "Docker" of Podman too.
fn detail(error: &Error) -> String {
    match error {
        Error::DockerResponseServerError { message, .. } | Error::DockerStreamError { error: message } => {
            message.trim().into()
        }
        other => innermost_cause(other),
    }
}

#[cfg(test)]
mod tests {
    use bollard::models::ContainerStateStatusEnum::EXITED;

    use super::*;

    #[test]
    fn a_container_that_podman_has_yet_to_clean_up_has_exited() {
        let state = with_dockers_status(r#"{"State": {"Status": "stopped", "ExitCode": 1}}"#).unwrap().state.unwrap();
        assert_eq!((state.status, state.exit_code), (Some(EXITED), Some(1)));
    }
}
