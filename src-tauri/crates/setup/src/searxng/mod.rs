//! A SearXNG of the user's own, in a container. The engine holds all its state, so the window and the command agree.

mod container;
mod network;
mod settings;

use std::path::Path;
use std::sync::Arc;

use footnote_net::Net;
use footnote_protocol::parts::{ContainerState, Progress, Region, SearxngView, Stage};
use footnote_protocol::{Problem, Result, SearchProblem, SetupProblem};
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;
use url::Url;

use self::container::Container;
pub use self::settings::usual_region;
use crate::Report;
use crate::containers::{ContainerEngine, usual_addresses};

const IMAGE: &str = "searxng/searxng:latest";

/// Cheap to clone.
#[derive(Clone)]
pub struct PrivateSearxng {
    container_name: String,
    engine_addresses: Vec<String>,
    /// Searches run side by side, and only one of them should start the container.
    changing: Arc<Mutex<()>>,
}

impl PrivateSearxng {
    pub fn new(data_folder: &Path) -> Self {
        let folder = data_folder.canonicalize().unwrap_or_else(|_| data_folder.into());
        let hash = Sha256::digest(folder.as_os_str().as_encoded_bytes());
        Self {
            container_name: format!("footnote-searxng-{}", hex::encode(&hash[..6])),
            engine_addresses: usual_addresses(),
            changing: Arc::default(),
        }
    }

    /// With only the engine at `address`, which has the form of `DOCKER_HOST`.
    pub fn with_engine_at(self, address: &str) -> Self {
        Self { engine_addresses: vec![address.into()], ..self }
    }

    pub async fn view(&self) -> SearxngView {
        let mut view =
            SearxngView { engine: None, state: ContainerState::Absent, region: usual_region(), is_old: false };
        let Ok((engine, container)) = self.locate().await else { return view };
        view.engine = Some(engine.name().await.into());
        if let Some(container) = container {
            view.state = if container.is_running() { ContainerState::Running } else { ContainerState::Stopped };
            (view.region, view.is_old) = (container.region(), container.is_old().await);
        }
        view
    }

    /// Gets the newest image of this name, for the next installation.
    pub async fn pull(&self, image: Option<&str>, report: Report<'_>) -> Result<()> {
        self.locate().await?.0.pull(image.unwrap_or(IMAGE), report).await
    }

    /// Makes the container anew and leaves it running. An earlier one stays until the image is there.
    pub async fn install(&self, net: &Net, image: Option<&str>, region: Region, report: Report<'_>) -> Result<Url> {
        let image = image.unwrap_or(IMAGE);
        let (engine, _) = self.locate().await?;
        engine.pull_if_missing(image, report).await?;
        report(Stage::Starting, Progress::default());
        let _changing = self.changing.lock().await;
        let started = Container::create(&engine, &self.container_name, image, region, net).await?.start(net).await;
        if started.is_err() {
            // It would look installed.
            let _ = engine.remove(&self.container_name).await;
        }
        started
    }

    /// Its address, which may differ from one start to the next. Quick if it is running.
    pub async fn start(&self, net: &Net) -> Result<Url> {
        let _changing = self.changing.lock().await;
        self.locate().await?.1.ok_or(SearchProblem::ContainerMissing)?.start(net).await
    }

    pub async fn is_running(&self) -> bool {
        matches!(self.locate().await, Ok((_, Some(container))) if container.is_running())
    }

    /// It does not wait for a start that is under way, since a closing window waits for this.
    pub async fn stop(&self) -> Result<()> {
        match self.locate().await {
            Ok((_, Some(container))) if container.is_running() => container.stop().await,
            Ok(_) | Err(Problem::Setup(SetupProblem::NoContainerEngine { .. })) => Ok(()),
            Err(problem) => Err(problem),
        }
    }

    /// The container and its volumes. The image stays, since others may use it.
    pub async fn remove(&self) -> Result<()> {
        // Forced removal alone would wait ten seconds on Podman for a server that is slow to end.
        let _ = self.stop().await;
        self.locate().await?.0.remove(&self.container_name).await
    }

    /// The engine that has the container, or else the first that answers. A computer may run both Docker and Podman.
    async fn locate(&self) -> Result<(ContainerEngine, Option<Container>)> {
        let mut engines = ContainerEngine::find(&self.engine_addresses).await?;
        for engine in &engines {
            if let Some(container) = Container::find(engine, &self.container_name).await? {
                return Ok((engine.clone(), Some(container)));
            }
        }
        Ok((engines.swap_remove(0), None))
    }
}
