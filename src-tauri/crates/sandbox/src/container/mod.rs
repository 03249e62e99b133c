//! Runs code in a container of Docker or Podman that is made for one run.

mod body;
mod owner;

use std::path::PathBuf;
use std::pin::pin;
use std::time::Duration;

use bollard::container::LogOutput;
use bollard::errors::Error;
use bollard::query_parameters::{AttachContainerOptions, CreateContainerOptions};
use footnote_protocol::{Problem, SetupProblem};
use footnote_setup::containers::ContainerEngine;
use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use tokio::time::timeout;

use self::body::body;
use self::owner::Owner;
pub use self::owner::clear_ownerless;
use crate::exchange::{Exchange, Piece, START_WAIT};
use crate::guest::request;
use crate::runner::{Job, Run};

const END_WAIT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Containers {
    pub address: String,
    pub image: String,
    /// The one whose files belong to the user outside.
    pub user: String,
}

impl Containers {
    pub async fn run(&self, job: Job, owners: PathBuf) -> Result<Run, String> {
        let (mut sender, outcome) = oneshot::channel();
        let containers = self.clone();
        // A task of its own, so that the container is removed even if this future is dropped.
        tokio::spawn(async move {
            let outcome = containers.run_until(&job, owners, sender.closed()).await;
            let _ = sender.send(outcome);
        });
        outcome.await.map_err(|error| error.to_string())?
    }

    async fn run_until(&self, job: &Job, owners: PathBuf, dropped: impl Future<Output = ()>) -> Result<Run, String> {
        let engine = ContainerEngine::find(std::slice::from_ref(&self.address)).await.map_err(reason)?.swap_remove(0);
        let owner = Owner::claim(&owners, &self.address).map_err(|error| format!("{}: {error}", owners.display()))?;
        let options = CreateContainerOptions { name: Some(owner.container.clone()), ..Default::default() };
        let body = body(&job.policy, &self.image, &self.user, &job.workspace);
        // Never cut short by a Stop, since the engine would go on and make the container after its removal.
        let outcome = match answer(&engine, engine.api.create_container(Some(options), body)).await {
            Ok(_) => tokio::select! {
                biased;
                () = dropped => Err("it was stopped".into()),
                outcome = start_and_follow(&engine, &owner.container, job) => outcome,
            },
            Err(reason) => Err(reason),
        };
        owner.remove_container(&engine).await;
        outcome
    }
}

async fn start_and_follow(engine: &ContainerEngine, container: &str, job: &Job) -> Result<Run, String> {
    let streams =
        AttachContainerOptions { stream: true, stdin: true, stdout: true, stderr: true, ..Default::default() };
    let mut attached = answer(engine, engine.api.attach_container(container, Some(streams))).await?;
    answer(engine, engine.api.start_container(container, None)).await?;
    let pieces = attached.output.take_while(|piece| std::future::ready(piece.is_ok())).map(|piece| match piece {
        Ok(LogOutput::StdOut { message }) => Piece::Output(message.into()),
        other => Piece::Errors(other.map(|piece| piece.into_bytes().into()).unwrap_or_default()),
    });
    let request = request(&job.policy, true, &job.code, &job.font_list);
    let exchange = Exchange::hold(&job.policy, &request, &mut attached.input, pieces).await;
    let status = if exchange.is_cut_short() { None } else { exit_status(engine, container).await };
    exchange.conclude(status, &job.policy)
}

async fn exit_status(engine: &ContainerEngine, container: &str) -> Option<i64> {
    match timeout(END_WAIT, pin!(engine.api.wait_container(container, None)).next()).await.ok()?? {
        Ok(ended) => Some(ended.status_code),
        Err(Error::DockerContainerWaitError { code, .. }) => Some(code),
        Err(_) => None,
    }
}

/// Whether it is gone.
async fn discard(engine: &ContainerEngine, container: &str) -> bool {
    let removal = async {
        // Podman's forced removal would first wait ten seconds for it to end by itself.
        let _ = engine.api.kill_container(container, None).await;
        engine.remove(container).await.is_ok()
    };
    timeout(END_WAIT, removal).await.unwrap_or(false)
}

async fn answer<T>(engine: &ContainerEngine, call: impl Future<Output = Result<T, Error>>) -> Result<T, String> {
    let outcome = timeout(START_WAIT, call).await.unwrap_or(Err(Error::RequestTimeoutError));
    engine.checked(outcome).await.map_err(reason)
}

/// Without the words around it, since it becomes part of another problem.
pub fn reason(problem: Problem) -> String {
    match problem {
        Problem::Setup(SetupProblem::ContainerFailed { detail, .. } | SetupProblem::NoContainerEngine { detail }) => {
            detail
        }
        other => other.to_string(),
    }
}
