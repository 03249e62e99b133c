//! SearXNG's container: how it is made, and how it is brought to answer.

use std::time::Duration;

use bollard::models::{
    ContainerCreateBody, ContainerInspectResponse, ContainerStateStatusEnum, HostConfig, PortBinding,
};
use bollard::query_parameters::{CreateContainerOptions, StopContainerOptions};
use footnote_net::{Net, endpoint, parse_address};
use footnote_protocol::parts::Region;
use footnote_protocol::{Problem, Result, SearchProblem, SetupProblem};
use url::Url;

use super::settings::settings_file;
use crate::containers::{ContainerEngine, modest_limits};
use crate::health::{POLL, is_healthy};
use crate::text::{random_secret, with_end_of_log};

const INNER_PORT: &str = "8080/tcp";
const LOOPBACK: &str = "127.0.0.1";
const REGION_LABEL: &str = "footnote.searxng.region";
const START_WAIT: Duration = Duration::from_secs(90);
const STOP_SECONDS: i32 = 2;

pub struct Container {
    engine: ContainerEngine,
    name: String,
    /// As of the last look.
    details: ContainerInspectResponse,
}

impl Container {
    pub async fn find(engine: &ContainerEngine, name: &str) -> Result<Option<Self>> {
        Ok(engine.inspect(name).await?.map(|details| Self { engine: engine.clone(), name: name.into(), details }))
    }

    /// It takes the place of any that has this name.
    pub async fn create(engine: &ContainerEngine, name: &str, image: &str, region: Region) -> Result<Self> {
        // With no number given, the engine picks a free port.
        let binding = PortBinding { host_ip: Some(LOOPBACK.into()), host_port: Some(String::new()) };
        let body = ContainerCreateBody {
            image: Some(image.into()),
            labels: Some([(REGION_LABEL.into(), label(region).into())].into()),
            exposed_ports: Some(vec![INNER_PORT.into()]),
            host_config: Some(HostConfig {
                port_bindings: Some([(INNER_PORT.into(), Some(vec![binding]))].into()),
                security_opt: Some(vec!["no-new-privileges".into()]),
                ulimits: Some(modest_limits()),
                ..Default::default()
            }),
            ..Default::default()
        };
        let options = CreateContainerOptions { name: Some(name.into()), ..Default::default() };
        engine.remove(name).await?;
        engine.checked(engine.api.create_container(Some(options), body).await).await?;
        Self::find(engine, name).await?.ok_or(SearchProblem::ContainerMissing.into())
    }

    pub fn is_running(&self) -> bool {
        self.status() == Some(ContainerStateStatusEnum::RUNNING)
    }

    /// Its address, once it answers there.
    pub async fn start(mut self, net: &Net) -> Result<Url> {
        match self.launch().await {
            // Podman keeps the port that it first picked, which another program may have taken since.
            Err(Problem::Setup(SetupProblem::ContainerFailed { detail, .. }))
                if detail.contains("address already in use") =>
            {
                let image = self.details.image.clone().unwrap_or_default();
                self = Self::create(&self.engine, &self.name, &image, self.region()).await?;
                self.launch().await?;
            }
            outcome => outcome?,
        }
        match tokio::time::timeout(START_WAIT, self.wait_for_answer(net)).await {
            Ok(outcome) => outcome,
            Err(_) => Err(self.silent(&format!("no answer in {} s", START_WAIT.as_secs())).await),
        }
    }

    pub async fn stop(&self) -> Result<()> {
        let options = StopContainerOptions { t: Some(STOP_SECONDS), ..Default::default() };
        self.engine.checked(self.engine.api.stop_container(&self.name, Some(options)).await).await
    }

    async fn launch(&mut self) -> Result<()> {
        if self.is_running() {
            return Ok(());
        }
        // Here and not in `create`, so that a cancelled installation never starts with the image's own settings.
        if self.status() == Some(ContainerStateStatusEnum::CREATED) {
            let settings = settings_file(self.region(), &random_secret()?);
            self.engine.upload(&self.name, "/etc/searxng", "settings.yml", settings.as_bytes()).await?;
        }
        let started = self.engine.api.start_container(&self.name, None).await;
        self.look_again().await?;
        // The window and the command may both be starting it.
        if self.is_running() { Ok(()) } else { self.engine.checked(started).await }
    }

    async fn wait_for_answer(&mut self, net: &Net) -> Result<Url> {
        while self.is_running() {
            if let Some(url) = self.url()
                && is_healthy(net, endpoint(&url, "healthz")).await
            {
                return Ok(url);
            }
            tokio::time::sleep(POLL).await;
            self.look_again().await?;
        }
        let status = self.details.state.as_ref().and_then(|state| state.exit_code).unwrap_or_default();
        Err(self.silent(&format!("it ended with status {status}")).await)
    }

    async fn silent(&self, what: &str) -> Problem {
        SearchProblem::ContainerSilent { detail: with_end_of_log(what, &self.engine.recent_log(&self.name).await) }
            .into()
    }

    async fn look_again(&mut self) -> Result<()> {
        self.details = self.engine.inspect(&self.name).await?.ok_or(SearchProblem::ContainerMissing)?;
        Ok(())
    }

    fn status(&self) -> Option<ContainerStateStatusEnum> {
        self.details.state.as_ref()?.status
    }

    fn url(&self) -> Option<Url> {
        let bindings = self.details.network_settings.as_ref()?.ports.as_ref()?.get(INNER_PORT)?.as_ref()?;
        let port: u16 = bindings.first()?.host_port.as_ref()?.parse().ok()?;
        parse_address(&format!("http://{LOOPBACK}:{port}")).ok()
    }

    fn region(&self) -> Region {
        let written = self.details.config.as_ref().and_then(|config| config.labels.as_ref()?.get(REGION_LABEL));
        if written.is_some_and(|written| written == label(Region::China)) { Region::China } else { Region::World }
    }
}

fn label(region: Region) -> &'static str {
    match region {
        Region::World => "world",
        Region::China => "china",
    }
}
