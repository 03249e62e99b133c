//! Connects to the servers and lists their tools.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use footnote_mcp::{Connection, ErrorLog, RemoteTool};
use footnote_process::OwnExecutable;
use footnote_protocol::mcp::Permission;
use footnote_protocol::settings::{McpSettings, Settings};
use footnote_protocol::{McpProblem, Problem, Result};
use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::time::{Instant, timeout, timeout_at};

use super::inline::move_to_keychain;
use super::names::offered_name;
use super::permission::{self, Standing};
use super::pool::{Attempt, Pool};
use super::secrets::with_secrets;
use crate::config::Config;

/// `npx` and `uvx` download their server at its first start.
pub const START_DEADLINE: Duration = Duration::from_secs(60);
/// Providers refuse more than 128 tools, and some of those are built in.
const TOOLS: usize = 100;

#[derive(Clone)]
pub struct McpServers {
    pub(super) config: Config,
    pub(super) pool: Pool,
    own: OwnExecutable,
}

/// A tool of a server that answered.
pub struct ReachedTool {
    pub server: String,
    pub connection: Arc<Connection>,
    pub remote: RemoteTool,
}

impl McpServers {
    pub fn new(config: Config, own: OwnExecutable) -> Self {
        Self { config, pool: Pool::default(), own }
    }

    /// Returns the tools of the wanted servers that answer in time, and why each of the others was left out.
    pub async fn tools(
        &self,
        settings: &Settings,
        is_wanted: impl Fn(&str, &McpSettings) -> bool,
        patience: Duration,
    ) -> (Vec<ReachedTool>, Vec<Problem>) {
        let moved = self.move_secrets().await.filter(|now| now.mcp != settings.mcp);
        let settings = moved.as_ref().unwrap_or(settings);
        self.pool.keep_only(settings);
        let servers: Vec<_> =
            settings.mcp.iter().filter(|(name, server)| server.enabled && is_wanted(name, server)).collect();
        let reaching: Vec<_> = servers.iter().map(|(name, server)| self.reach(name, server, patience)).collect();
        let reached = join_all(reaching).await;
        let (mut tools, mut problems, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
        for ((name, server), reached) in servers.into_iter().zip(reached) {
            let (connection, listed) = match reached {
                Ok(reached) => reached,
                Err(problem) => {
                    problems.push(problem);
                    continue;
                }
            };
            for remote in listed.into_iter().filter(|tool| permission::of(server, tool) != Permission::Off) {
                if tools.len() == TOOLS {
                    problems.push(Problem::from(McpProblem::TooManyTools { server: name.clone(), limit: TOOLS }));
                    break;
                }
                if taken.insert(offered_name(name, &remote.name)) {
                    tools.push(ReachedTool { server: name.clone(), connection: connection.clone(), remote });
                }
            }
        }
        (tools, problems)
    }

    /// Moves the secrets in the servers' arguments and addresses to the keychain. Returns the settings as they then are.
    pub async fn move_secrets(&self) -> Option<Settings> {
        move_to_keychain(&self.config).await.and_then(|()| self.config.settings()).ok()
    }

    pub fn standing(&self, tool: &ReachedTool) -> Result<Standing> {
        permission::standing(&self.config, &tool.server, &tool.remote)
    }

    /// Allows the tool until it describes itself differently.
    pub fn allow_always(&self, tool: &ReachedTool) -> Result<()> {
        permission::save(&self.config, &tool.server, &tool.remote, Permission::Always)
    }

    /// The tools are listed again each time, which also shows whether a kept connection still works.
    pub(super) async fn reach(
        &self,
        name: &str,
        server: &McpSettings,
        patience: Duration,
    ) -> Result<(Arc<Connection>, Vec<RemoteTool>)> {
        let asked = Instant::now();
        let slow = || Problem::from(McpProblem::Slow { server: name.into(), seconds: patience.as_secs() });
        loop {
            let (attempt, began) = self.attempt(name, server);
            // The wait counts from the server's start, so that a silent server does not hold up one turn after another.
            let connection = timeout_at(began + patience, attempt.clone()).await.map_err(|_| slow())??;
            match timeout_at(asked + patience, connection.tools()).await {
                Ok(Ok(tools)) => return Ok((connection, tools)),
                // The server died since the last turn, and a new one may work.
                Ok(Err(_)) if began < asked => self.pool.give_up(name, &attempt),
                Ok(Err(problem)) => return Err(problem),
                Err(_) => {
                    if began < asked {
                        self.pool.give_up(name, &attempt);
                    }
                    return Err(slow());
                }
            }
        }
    }

    fn attempt(&self, name: &str, server: &McpSettings) -> (Attempt, Instant) {
        let proxy = self.config.settings().unwrap_or_default().web.proxy;
        let setup = (McpSettings { tools: Default::default(), ..server.clone() }, proxy);
        self.pool.attempt(name, setup, |log| self.clone().connect(name.to_owned(), server.clone(), log).boxed())
    }

    async fn connect(self, name: String, settings: McpSettings, log: ErrorLog) -> Result<Arc<Connection>> {
        let server = with_secrets(&self.config, &name, &settings).await?;
        let opened = timeout(START_DEADLINE, Connection::open(&server, &self.own, &self.config.net(), &log)).await;
        let opened = opened.unwrap_or(Err(McpProblem::Slow { server: name, seconds: START_DEADLINE.as_secs() }.into()));
        tracing::info!(server = server.name, error = opened.as_ref().err().map(Problem::code), "mcp");
        opened.map(Arc::new)
    }
}
