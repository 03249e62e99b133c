//! Finds out which tools can be offered for a turn, and holds what they share during it.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::Toolset;
use footnote_protocol::library::Scope;
use footnote_protocol::mcp::server_and_tool;
use footnote_protocol::settings::{McpSettings, Settings};
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Problem};
use footnote_sandbox::Runner;
use footnote_services::config::{Config, hosted_at};
use footnote_services::databases::Databases;
use footnote_services::documents::Documents;
use footnote_services::library::Library;
use footnote_services::mcp::{McpServers, START_DEADLINE, server_prefix};
use footnote_services::meaning::Meaning;
use footnote_services::python::Python;
use footnote_services::search::Search;
use footnote_services::web::{Pages, Web};
use footnote_services::wolfram::WolframClient;

use crate::mcp::ServerTool;
use crate::shared::Wolfram;
use crate::shared::{Visit, WorkspaceTurn};

/// A turn waits this long for an MCP server. A slower one goes on starting, and serves a later turn.
const PATIENCE: Duration = Duration::from_secs(10);

/// The services that tools are made from. No tool gets this struct.
#[derive(Clone)]
pub struct Toolbox {
    pub config: Config,
    pub databases: Databases,
    pub documents: Documents,
    pub library: Library,
    pub mcp: McpServers,
    pub meaning: Meaning,
    pub python: Python,
    pub search: Search,
    pub web: Web,
    /// A guest gets only the tools that allow it. It starts no MCP server, so a Footnote that lists itself does not loop.
    pub is_for_guest: bool,
}

pub struct TurnTools<'a> {
    pub(crate) toolbox: &'a Toolbox,
    pub(crate) settings: &'a Settings,
    ask: &'a Ask,
    /// This is None if the turn is offline.
    pub(crate) pages: Option<Arc<Pages>>,
    /// This is None if the library is empty or left out.
    pub visit: Option<Arc<Visit>>,
    pub(crate) wolfram: Option<Arc<Wolfram>>,
    pub(crate) python: Option<Runner>,
    /// This describes the user's databases.
    pub(crate) schemas: String,
    pub(crate) workspace_turn: WorkspaceTurn,
}

impl Toolbox {
    pub async fn for_turn<'a>(&'a self, settings: &'a Settings, ask: &'a Ask) -> TurnTools<'a> {
        let (tools, python) = tokio::join!(self.without_python(settings, ask), self.python.runner(&settings.python));
        TurnTools { python, ..tools }
    }

    /// Finding Python starts a program in the sandbox, which takes longer than most calls do.
    pub async fn without_python<'a>(&'a self, settings: &'a Settings, ask: &'a Ask) -> TurnTools<'a> {
        let library = self.library.for_question(ask.project.clone());
        let uses_library = ask.scope != Scope::Web && library.can_be_asked();
        let visit = uses_library.then(|| Visit::new(library, hosted_at(settings, ask.model.as_deref())));
        let pages = ask.uses_web().then(|| Arc::new(self.web.pages(settings.web.clone())));
        let wolfram = async {
            let guard = pages.as_ref()?.guard.clone();
            Some(Wolfram::new(WolframClient::new(&self.config, settings, None).await.ok()?, guard))
        };
        let (wolfram, schemas) = tokio::join!(wolfram, self.databases.describe(settings));
        let (visit, workspace_turn) = (visit.map(Arc::new), WorkspaceTurn::default());
        TurnTools { toolbox: self, settings, ask, pages, visit, wolfram, python: None, schemas, workspace_turn }
    }
}

impl TurnTools<'_> {
    /// Returns the tools of the MCP servers, and why each server that is missing was left out.
    pub async fn of_servers(&self) -> (Toolset, Vec<Problem>) {
        self.gather(|_| true, PATIENCE).await
    }

    /// Does the same, but starts only the server that has the tool called `name`.
    pub async fn of_server_with(&self, name: &str) -> (Toolset, Vec<Problem>) {
        let wanted = server_and_tool(name).map(|(prefix, _)| prefix);
        self.gather(|server| wanted == Some(&server_prefix(server)), START_DEADLINE).await
    }

    pub fn is_for_guest(&self) -> bool {
        self.toolbox.is_for_guest
    }

    /// Says how much of the library the turn went through, if it used any.
    pub fn library_coverage(&self) -> Option<Activity> {
        self.visit.as_ref()?.coverage()
    }

    async fn gather(&self, is_named: impl Fn(&str) -> bool, patience: Duration) -> (Toolset, Vec<Problem>) {
        let Toolbox { mcp, meaning, is_for_guest, .. } = self.toolbox;
        let is_wanted = |name: &str, server: &McpSettings| {
            let is_in_scope = self.ask.scope != Scope::Library && (!self.ask.offline || server.url.is_empty());
            !is_for_guest && is_in_scope && is_named(name)
        };
        let (reached, problems) = mcp.tools(self.settings, is_wanted, patience).await;
        let mut tools = Toolset::default();
        for tool in reached {
            tools.add_any(ServerTool::new(tool, mcp, meaning));
        }
        (tools, problems)
    }
}
