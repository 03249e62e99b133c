//! SearXNG's container: how it is made, and how it is brought to answer.

use std::collections::HashMap;
use std::time::Duration;

use bollard::models::{
    ContainerCreateBody, ContainerInspectResponse, ContainerStateStatusEnum, HostConfig, PortBinding,
};
use bollard::query_parameters::{CreateContainerOptions, StopContainerOptions};
use footnote_net::{Net, endpoint, parse_address};
use footnote_protocol::parts::Region;
use footnote_protocol::{Problem, Result, SearchProblem, SetupProblem};
use jiff::{SignedDuration, Timestamp};
use url::Url;

use super::network::{LOOPBACK, Network};
use super::settings::settings_file;
use crate::containers::{ContainerEngine, modest_limits};
use crate::health::{POLL, is_healthy};
use crate::text::{random_secret, with_end_of_log};

const INNER_PORT: &str = "8080/tcp";
const REGION_LABEL: &str = "footnote.searxng.region";
const NETWORK_LABEL: &str = "footnote.searxng.network";
const PORT_LABEL: &str = "footnote.searxng.port";
/// The engines change their pages, and an image's readers of them go stale within months.
const FRESH_FOR: SignedDuration = SignedDuration::from_hours(60 * 24);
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
    pub async fn create(engine: &ContainerEngine, name: &str, image: &str, region: Region, net: &Net) -> Result<Self> {
        let network = Network::for_proxy_of(net, &engine.address)?;
        let mut labels =
            HashMap::from([(REGION_LABEL.into(), label(region).into()), (NETWORK_LABEL.into(), network.mark())]);
        let mut host = HostConfig {
            security_opt: Some(vec!["no-new-privileges".into()]),
            ulimits: Some(modest_limits()),
            ..Default::default()
        };
        if let Some(port) = network.shared_port {
            labels.insert(PORT_LABEL.into(), port.to_string());
            host.network_mode = Some("host".into());
        } else {
            // With no number given, the engine picks a free port.
            let binding = PortBinding { host_ip: Some(LOOPBACK.into()), host_port: Some(String::new()) };
            host.port_bindings = Some([(INNER_PORT.into(), Some(vec![binding]))].into());
        }
        let body = ContainerCreateBody {
            image: Some(image.into()),
            labels: Some(labels),
            env: Some(network.variables()),
            exposed_ports: network.shared_port.is_none().then(|| vec![INNER_PORT.into()]),
            host_config: Some(host),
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
        let is_stopped = self.status() == Some(ContainerStateStatusEnum::EXITED);
        if is_stopped && self.label(NETWORK_LABEL) != Some(&Network::for_proxy_of(net, &self.engine.address)?.mark()) {
            self = self.made_anew(net).await?;
        }
        match self.launch(net).await {
            // Podman keeps the port that it first picked, which another program may have taken since.
            Err(Problem::Setup(SetupProblem::ContainerFailed { detail, .. }))
                if detail.contains("address already in use") =>
            {
                self = self.made_anew(net).await?;
                self.launch(net).await?;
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

    pub async fn is_old(&self) -> bool {
        let image = self.engine.api.inspect_image(self.details.image.as_deref().unwrap_or_default()).await;
        let made = image.ok().and_then(|image| image.created?.parse::<Timestamp>().ok());
        made.is_some_and(|made| Timestamp::now().duration_since(made) > FRESH_FOR)
    }

    async fn made_anew(&self, net: &Net) -> Result<Self> {
        Self::create(&self.engine, &self.name, self.details.image.as_deref().unwrap_or_default(), self.region(), net)
            .await
    }

    async fn launch(&mut self, net: &Net) -> Result<()> {
        if self.is_running() {
            return Ok(());
        }
        // Here and not in `create`, so that a cancelled installation never starts with the image's own settings.
        if self.status() == Some(ContainerStateStatusEnum::CREATED) {
            let proxy = Network::for_proxy_of(net, &self.engine.address)?.proxy;
            let settings = settings_file(self.region(), &random_secret()?, proxy.as_ref());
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
        let published = || {
            let bindings = self.details.network_settings.as_ref()?.ports.as_ref()?.get(INNER_PORT)?.as_ref()?;
            bindings.first()?.host_port.as_ref()
        };
        let port: u16 = self.label(PORT_LABEL).or_else(published)?.parse().ok()?;
        parse_address(&format!("http://{LOOPBACK}:{port}")).ok()
    }

    pub fn region(&self) -> Region {
        let is_china = self.label(REGION_LABEL).is_some_and(|written| written == label(Region::China));
        if is_china { Region::China } else { Region::World }
    }

    fn label(&self, name: &str) -> Option<&String> {
        self.details.config.as_ref()?.labels.as_ref()?.get(name)
    }
}

fn label(region: Region) -> &'static str {
    match region {
        Region::World => "world",
        Region::China => "china",
    }
}
