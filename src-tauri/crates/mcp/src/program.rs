//! Finds and starts a server's program.
//!
//! An app that is started from the desktop lacks the `PATH` of the user's terminal, where `npx` and `uvx` are.

use std::env::{join_paths, split_paths, var_os};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use footnote_process::{OwnExecutable, Streams};
use footnote_protocol::{McpProblem, Problem, Result};
use secrecy::ExposeSecret;
use tokio::io::AsyncReadExt;

use crate::Server;

const SHELL_DEADLINE: Duration = Duration::from_secs(3);
const SHELL_BYTES: u64 = 1 << 20;
/// Within the home folder, unless absolute. Version managers add theirs only to interactive shells.
const USUAL_FOLDERS: [&str; 13] = [
    ".local/bin",
    ".volta/bin",
    ".bun/bin",
    ".cargo/bin",
    ".asdf/shims",
    ".local/share/mise/shims",
    ".local/share/fnm/aliases/default/bin",
    "Library/Application Support/fnm/aliases/default/bin",
    "AppData/Roaming/npm",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/usr/bin",
    "/bin",
];

pub async fn start(own: &OwnExecutable, server: &Server, command: &str, args: &[String]) -> Result<Streams> {
    let mut variables: Vec<(&str, OsString)> =
        server.secrets.iter().map(|(name, value)| (name.as_str(), value.expose_secret().into())).collect();
    let given = variables.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH")).map(|(_, path)| path.clone());
    let mut folders: Vec<PathBuf> = given.or_else(|| var_os("PATH")).iter().flat_map(split_paths).collect();
    if find(command, &folders).is_none() {
        folders.extend(login_folders(own).await.unwrap_or_default());
    }
    let usual = usual_folders();
    let missing = || Problem::from(McpProblem::CommandMissing { server: server.name.clone(), command: command.into() });
    let program = find(command, &folders).or_else(|| find(command, &usual)).ok_or_else(missing)?;
    // `npx` is a script that needs the `node` beside it.
    if let Some(beside) = program.parent().filter(|beside| !folders.iter().any(|folder| folder == beside)) {
        folders.insert(0, beside.into());
    }
    folders.extend(usual);
    variables.extend(join_paths(folders).ok().map(|path| ("PATH", path)));
    own.converse(&program, args, variables, Some(server.cwd.as_ref()).filter(|_| !server.cwd.is_empty()))
        .map_err(|error| McpProblem::Failed { server: server.name.clone(), detail: error.to_string() }.into())
}

/// On Windows this finds `npx.cmd` for `npx`.
fn find(command: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    which::which_in(command, join_paths(folders).ok(), std::env::current_dir().unwrap_or_default()).ok()
}

async fn login_folders(own: &OwnExecutable) -> Option<Vec<PathBuf>> {
    let shell = var_os("SHELL").filter(|_| cfg!(unix))?;
    let args = ["-l", "-c", "echo; printenv PATH"].map(String::from);
    let Streams { input: _lifeline, output, errors: _errors } =
        own.converse(shell.as_ref(), &args, Vec::new(), None).ok()?;
    let mut said = Vec::new();
    // What a profile prints comes first.
    tokio::time::timeout(SHELL_DEADLINE, output.take(SHELL_BYTES).read_to_end(&mut said)).await.ok()?.ok()?;
    Some(split_paths(String::from_utf8_lossy(&said).lines().last()?).filter(|folder| folder.is_absolute()).collect())
}

fn usual_folders() -> Vec<PathBuf> {
    let home = std::env::home_dir().unwrap_or_default();
    let folders = newest_of_nvm(&home).into_iter().chain(USUAL_FOLDERS.map(|folder| home.join(folder)));
    folders.filter(|folder| folder.is_absolute() && folder.is_dir()).collect()
}

fn newest_of_nvm(home: &Path) -> Option<PathBuf> {
    let version = |entry: &std::fs::DirEntry| -> Vec<u32> {
        entry.file_name().to_string_lossy().split(['v', '.']).filter_map(|part| part.parse().ok()).collect()
    };
    let newest = home.join(".nvm/versions/node").read_dir().ok()?.flatten().max_by_key(version)?;
    Some(newest.path().join("bin"))
}
