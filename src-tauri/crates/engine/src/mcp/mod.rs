//! MCP in both directions: the user's servers as tools of a turn, and Footnote's own tools for a [`Guest`].

mod configure;
mod guest;
mod names;
mod permission;
mod pool;
mod results;
mod secrets;
mod tool;

use std::collections::HashSet;
use std::time::Duration;

use footnote_protocol::library::Scope;
use footnote_protocol::mcp::{Permission, server_and_tool};
use footnote_protocol::settings::{McpSettings, Settings};
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Problem, Result};
use futures_util::future::join_all;

pub use guest::{Guest, Served};
pub use permission::Consent;
pub use pool::Pool;

use self::pool::START_DEADLINE;
use self::tool::ServerTool;
use crate::Engine;
use crate::registry::AnyTool;
use crate::turn::Recorder;

/// How long a turn waits for a server. One that is slower goes on starting, for a later turn.
const PATIENCE: Duration = Duration::from_secs(10);
/// Providers refuse more than 128 tools, and some of those are built in.
const TOOLS: usize = 100;

impl Engine {
    /// The servers' tools for a turn, in which each server that is left out gets a note. With `only`, a tool's name, no
    /// server but that tool's is started.
    pub(crate) async fn mcp_tools(
        &self,
        recorder: &Recorder,
        settings: &Settings,
        ask: &Ask,
        only: Option<&str>,
    ) -> Result<Vec<Box<dyn AnyTool>>> {
        let is_wanted = |name: &str, server: &McpSettings| {
            let is_named = |tool| server_and_tool(tool).is_some_and(|(prefix, _)| prefix == names::prefix(name));
            ask.scope != Scope::Library && (!ask.offline || server.url.is_empty()) && only.is_none_or(is_named)
        };
        let patience = if only.is_some() { START_DEADLINE } else { PATIENCE };
        let gathered = async { Ok::<_, Problem>(self.gather(settings, is_wanted, patience).await) };
        let (tools, problems) = recorder.unless_stopped(gathered).await?;
        for cause in problems {
            if only.is_some() && tools.is_empty() {
                return Err(cause);
            }
            recorder.note(None, Activity::McpSkipped { cause })?;
        }
        Ok(tools)
    }

    /// Of every server that answers in time.
    pub(crate) async fn all_mcp_tools(&self, settings: &Settings) -> Vec<Box<dyn AnyTool>> {
        self.gather(settings, |_, _| true, PATIENCE).await.0
    }

    async fn gather(
        &self,
        settings: &Settings,
        is_wanted: impl Fn(&str, &McpSettings) -> bool,
        patience: Duration,
    ) -> (Vec<Box<dyn AnyTool>>, Vec<Problem>) {
        self.mcp.keep_only(settings);
        let is_used =
            |(name, server): &(&String, &McpSettings)| server.enabled && !self.is_guest && is_wanted(name, server);
        let servers: Vec<_> = settings.mcp.iter().filter(is_used).collect();
        let reaching: Vec<_> = servers.iter().map(|(name, server)| self.reach(name, server, patience)).collect();
        let reached = join_all(reaching).await;
        let (mut tools, mut problems, mut taken) = (Vec::<Box<dyn AnyTool>>::new(), Vec::new(), HashSet::new());
        for ((name, server), reached) in servers.into_iter().zip(reached) {
            let Ok((connection, listed)) = reached.map_err(|problem| problems.push(problem)) else { continue };
            for tool in listed.iter().filter(|tool| permission::of(server, tool) != Permission::Off) {
                if tools.len() == TOOLS {
                    problems.push(Problem::McpTooManyTools { server: name.clone(), limit: TOOLS });
                    break;
                } else if taken.insert(names::offered(name, &tool.name)) {
                    tools.push(Box::new(ServerTool::new(self, name, connection.clone(), tool)));
                }
            }
        }
        (tools, problems)
    }
}
