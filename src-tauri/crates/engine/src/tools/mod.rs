//! The built-in tools. A new one is a file here and a line in [`offered`].

mod browse;
pub mod calculate;
mod catalogue;
mod fetch_rss;
mod fetch_url;
mod files;
mod get_current_time;
mod http_request;
mod list_library;
mod make_chart;
mod portion;
mod read_document;
mod run_python;
mod run_sql;
mod search_hn;
mod search_library;
mod search_papers;
mod search_web;
mod weather;
pub mod wolfram;

use std::sync::Arc;

use footnote_protocol::library::Scope;
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_sandbox::Runner;

use self::files::WorkspaceTurn;
use self::wolfram::Wolfram;
use crate::Engine;
use crate::library::Visit;
use crate::reading::Pages;
use crate::registry::{AnyTool, Tool};
use crate::services::hosted_at;

/// What the tools of one turn are made from.
pub struct Setup<'a> {
    engine: &'a Engine,
    pub settings: &'a Settings,
    /// None when the turn is offline.
    pages: Option<Arc<Pages>>,
    /// None when it is empty or left out.
    pub library: Option<Arc<Visit>>,
    wolfram: Option<Arc<Wolfram>>,
    python: Option<Runner>,
    /// Of the user's databases, in words.
    schemas: String,
    workspace_turn: WorkspaceTurn,
}

impl<'a> Setup<'a> {
    pub async fn new(engine: &'a Engine, settings: &'a Settings, ask: &Ask) -> Self {
        let (setup, python) =
            tokio::join!(Self::without_python(engine, settings, ask), engine.sandbox.runner(&settings.python));
        Self { python: python.ok().flatten(), ..setup }
    }

    /// Finding Python starts a program in the sandbox, which takes longer than most calls do.
    pub async fn without_python(engine: &'a Engine, settings: &'a Settings, ask: &Ask) -> Self {
        let has_library = ask.scope != Scope::Web && engine.has_library();
        let library = has_library.then(|| Arc::new(Visit::new(engine, hosted_at(settings, ask.model.as_deref()))));
        let pages = ask.uses_web().then(|| Arc::new(Pages::new(engine, settings.web.clone())));
        let wolfram = async {
            let guard = pages.as_ref()?.guard.clone();
            Some(Wolfram::new(engine.wolfram(settings, None).await.ok()?, guard))
        };
        let (wolfram, schemas) = tokio::join!(wolfram, engine.describe_databases(settings));
        Self {
            engine,
            settings,
            pages,
            library,
            wolfram,
            python: None,
            schemas,
            workspace_turn: WorkspaceTurn::default(),
        }
    }
}

/// Only the tools that are set up, cheapest route first.
pub fn offered(setup: &Setup<'_>) -> Vec<Box<dyn AnyTool>> {
    let tools = [
        setup.library.clone().map(search_library::SearchLibrary).map(erased),
        setup.library.clone().map(list_library::ListLibrary).map(erased),
        setup.library.clone().map(read_document::ReadDocument).map(erased),
        search_web::SearchWeb::offer(setup).map(erased),
        fetch_url::FetchUrl::offer(setup).map(erased),
        search_papers::SearchPapers::offer(setup).map(erased),
        search_hn::SearchHn::offer(setup).map(erased),
        fetch_rss::FetchRss::offer(setup).map(erased),
        browse::Browse::offer(setup).map(erased),
        http_request::HttpRequest::offer(setup).map(erased),
        Some(erased(calculate::Calculate)),
        Some(erased(get_current_time::GetCurrentTime)),
        setup.wolfram.clone().map(wolfram::WolframShort).map(erased),
        setup.wolfram.clone().map(wolfram::WolframFull).map(erased),
        weather::GetWeather::offer(setup).map(erased),
        Some(erased(run_sql::RunSql::offer(setup))),
        Some(erased(make_chart::MakeChart(setup.workspace_turn.clone()))),
        run_python::RunPython::offer(setup).map(erased),
        Some(erased(files::ListFiles(setup.workspace_turn.clone()))),
        Some(erased(files::ReadFile(setup.workspace_turn.clone(), setup.engine.clone()))),
        Some(erased(files::WriteFile(setup.workspace_turn.clone()))),
    ];
    tools.into_iter().flatten().collect()
}

fn erased(tool: impl Tool) -> Box<dyn AnyTool> {
    Box::new(tool)
}
