//! Runs code in Linux's namespaces, through bubblewrap. There is no cgroup, so the limits rest on the guard and rlimits.

mod arguments;

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use footnote_setup::text::with_end_of_log;
use futures_util::{Stream, stream};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;
use tokio::time::timeout;

use self::arguments::{arguments, program};
use crate::exchange::{Exchange, Piece, START_WAIT};
use crate::guest::{PYTHON_ARGUMENTS, request};
use crate::policy::Policy;
use crate::runner::{Job, Run};

pub const NAME: &str = "bubblewrap";
pub const SYSTEM_PYTHON: &str = "/usr/bin/python3";
const END_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bubblewrap {
    pub program: PathBuf,
    pub python: Python,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Python {
    System,
    /// A conda prefix.
    Prepared(PathBuf),
    /// Writable, for Footnote's own code alone.
    #[serde(skip)]
    BeingPrepared(PathBuf),
}

impl Bubblewrap {
    pub async fn run(&self, job: &Job) -> Result<Run, String> {
        let mut command = command(&self.program, &job.policy, &self.python, &job.workspace)?;
        command.arg(program(&self.python)).args(PYTHON_ARGUMENTS).stdin(Stdio::piped());
        let mut child = command.spawn().map_err(|error| format!("{}: {error}", self.program.display()))?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err("it has no pipes".into());
        };
        let pieces = stream::select(pieces(output, Piece::Output), pieces(errors, Piece::Errors));
        let request = request(&job.policy, false, &job.code, &job.font_list);
        let exchange = Exchange::hold(&job.policy, &request, &mut input, pieces).await;
        // The guard exits at this, and bubblewrap only once the kernel has ended every process inside.
        drop(input);
        let status = timeout(END_WAIT, child.wait()).await.ok().and_then(|status| status.ok()?.code());
        exchange.conclude(status.map(i64::from), &job.policy)
    }
}

/// Whether the system lets this bubblewrap make a sandbox, for when there is no Python to prove it with.
pub async fn try_out(bubblewrap: &Path, workspace: &Path) -> Result<(), String> {
    let mut command = command(bubblewrap, &Policy::for_own_code(1), &Python::System, workspace)?;
    match timeout(START_WAIT, command.arg("/bin/true").stdin(Stdio::null()).output()).await {
        Ok(Ok(ended)) if ended.status.success() => Ok(()),
        Ok(Ok(ended)) => Err(with_end_of_log(&ended.status.to_string(), &String::from_utf8_lossy(&ended.stderr))),
        Ok(Err(error)) => Err(error.to_string()),
        Err(late) => Err(late.to_string()),
    }
}

fn command(bubblewrap: &Path, policy: &Policy, python: &Python, workspace: &Path) -> Result<Command, String> {
    let mut command = Command::new(bubblewrap);
    footnote_process::filter_system_calls(&mut command).map_err(|error| error.to_string())?;
    command.args(arguments(policy, python, workspace)).env_clear().kill_on_drop(true);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    footnote_process::detach_from_terminal(&mut command);
    Ok(command)
}

fn pieces(pipe: impl AsyncRead + Unpin, kind: fn(Vec<u8>) -> Piece) -> impl Stream<Item = Piece> {
    stream::unfold(pipe, move |mut pipe| async move {
        let mut bytes = Vec::with_capacity(1 << 16);
        (pipe.read_buf(&mut bytes).await.ok()? > 0).then(|| (kind(bytes), pipe))
    })
}
