//! Child processes that cannot outlive Footnote, even when it is killed.
//!
//! A program is started through a second copy of our own executable, which holds the end of a pipe. The OS closes
//! the pipe however Footnote ends, and the copy then ends the program. That works alike on every platform.

#[cfg(target_os = "linux")]
mod confinement;
mod relay;
mod system;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

#[cfg(target_os = "linux")]
pub use confinement::{confine_to_reading, filter_system_calls};
pub use relay::relay;
pub use system::{detach_from_terminal, runtime, windows_proxy, with_large_stack};

/// Only Linux lets a process confine itself. On macOS, [`OwnExecutable::reading_command`] has done it.
#[cfg(not(target_os = "linux"))]
pub fn confine_to_reading() {}

#[cfg(not(target_os = "linux"))]
pub fn filter_system_calls(_bubblewrap: &mut tokio::process::Command) -> io::Result<()> {
    Ok(())
}

/// The first argument of a copy that has a job to do in place of being Footnote.
const MARK: &str = "--footnote-child";
pub const SUPERVISE: &str = "supervise";
pub const RELAY: &str = "relay";
/// This variable gives the length of what a supervisor passes on from its own input to its program's.
pub const INPUT_BYTES: &str = "FOOTNOTE_INPUT_BYTES";
const MACOS_SANDBOX: &str = "/usr/bin/sandbox-exec";
const MACOS_READING: &str =
    r#"(version 1)(allow default)(deny network*)(deny file-write*)(allow file-write-data (literal "/dev/null"))"#;
const POLL: Duration = Duration::from_millis(50);

static STAND_IN: OnceLock<PathBuf> = OnceLock::new();

/// An executable whose `main` asks for its [`job`] before anything else.
#[derive(Clone, Debug)]
pub struct OwnExecutable(pub PathBuf);

/// A program to run under supervision.
pub struct Program<'a> {
    pub path: &'a Path,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(&'a str, OsString)>,
    /// A folder to remove once the program has ended.
    pub scratch: Option<&'a Path>,
}

/// A running program. Dropping this ends it.
pub struct Supervised {
    supervisor: tokio::process::Child,
    _lifeline: Option<tokio::process::ChildStdin>,
}

/// The standard streams of a running program. Dropping `input` ends it, and its descendants.
pub struct Streams {
    pub input: tokio::process::ChildStdin,
    pub output: tokio::process::ChildStdout,
    pub errors: tokio::process::ChildStderr,
}

impl OwnExecutable {
    pub fn current() -> Self {
        Self(STAND_IN.get().cloned().unwrap_or_else(|| std::env::current_exe().unwrap_or_default()))
    }

    /// A program that embeds the engine is no copy of Footnote, and names one here.
    pub fn name_stand_in(path: &Path) {
        STAND_IN.get_or_init(|| path.into());
    }

    /// With none of the user's keys, and out of reach of the terminal's Ctrl-C, which only stops an answer.
    pub fn command(&self, job: &str) -> tokio::process::Command {
        Self::for_job(tokio::process::Command::new(&self.0), job)
    }

    /// The same for a job that calls [`confine_to_reading`].
    pub fn reading_command(&self, job: &str) -> tokio::process::Command {
        if !(cfg!(target_os = "macos") && Path::new(MACOS_SANDBOX).exists()) {
            return self.command(job);
        }
        let mut command = tokio::process::Command::new(MACOS_SANDBOX);
        command.args(["-p", MACOS_READING]).arg(&self.0);
        Self::for_job(command, job)
    }

    fn for_job(mut command: tokio::process::Command, job: &str) -> tokio::process::Command {
        command.args([MARK, job]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("FOOTNOTE_KEY_")) {
            command.env_remove(name);
        }
        detach_from_terminal(&mut command);
        command
    }

    /// The program's standard error goes to `errors`.
    pub fn start(&self, program: Program<'_>, errors: Stdio) -> io::Result<Supervised> {
        let mut command = self.command(SUPERVISE);
        command.arg(program.scratch.unwrap_or(Path::new(""))).arg(program.path).args(program.arguments);
        let mut supervisor = command.envs(program.variables).stderr(errors).spawn()?;
        Ok(Supervised { _lifeline: supervisor.stdin.take(), supervisor })
    }

    /// Starts a program that is talked to.
    pub fn converse(
        &self,
        program: &Path,
        arguments: &[String],
        variables: Vec<(&str, OsString)>,
        folder: Option<&Path>,
    ) -> io::Result<Streams> {
        let mut command = self.command(RELAY);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command.arg(program).args(arguments).envs(variables).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut relay = command.spawn()?;
        match (relay.stdin.take(), relay.stdout.take(), relay.stderr.take()) {
            (Some(input), Some(output), Some(errors)) => Ok(Streams { input, output, errors }),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

impl Supervised {
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.supervisor.try_wait(), Ok(None))
    }

    /// There once, if it was piped.
    pub fn take_errors(&mut self) -> Option<tokio::process::ChildStderr> {
        self.supervisor.stderr.take()
    }

    /// Ends the program, and waits until it is gone.
    pub async fn end(self) {
        let Self { mut supervisor, _lifeline: lifeline } = self;
        drop(lifeline);
        let _ = supervisor.wait().await;
    }
}

#[cfg(windows)]
const NO_WINDOW: u32 = 0x0800_0000;

/// The job that this process was started for, if it is such a copy.
pub fn job() -> Option<String> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == MARK).and(arguments.next()?.into_string().ok())
}

/// The job [`SUPERVISE`]. Returns the status to exit with.
pub fn supervise() -> i32 {
    let mut arguments = std::env::args_os().skip(3);
    let (Some(scratch), Some(program)) = (arguments.next(), arguments.next()) else { return 2 };
    let mut command = Command::new(&program);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, NO_WINDOW);
    let status = watch(command.args(arguments));
    // The program's own children may write there for a moment longer.
    for _ in 0..40 {
        std::thread::sleep(if scratch.is_empty() { Duration::ZERO } else { POLL });
        if std::fs::remove_dir_all(&scratch).is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            break;
        }
    }
    status.inspect_err(|error| eprintln!("{}: {error}", program.display())).unwrap_or(127)
}

fn watch(command: &mut Command) -> io::Result<i32> {
    let mut input = vec![0; std::env::var(INPUT_BYTES).ok().and_then(|bytes| bytes.parse().ok()).unwrap_or(0)];
    io::stdin().read_exact(&mut input)?;
    let mut child = command.stdin(if input.is_empty() { Stdio::null() } else { Stdio::piped() }).spawn()?;
    if let Some(mut pipe) = child.stdin.take() {
        std::thread::spawn(move || pipe.write_all(&input));
    }
    let (closed, lifeline) = channel();
    std::thread::spawn(move || closed.send(io::copy(&mut io::stdin(), &mut io::sink()).is_ok()));
    while lifeline.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        if let Some(status) = child.try_wait()? {
            return Ok(status.code().unwrap_or(1));
        }
    }
    child.kill().and_then(|()| child.wait()).map(|_| 0)
}
