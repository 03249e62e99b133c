//! The built-in tools. A new one is a file here, and its line in [`TurnTools::built_in`].

mod browse;
pub mod calculate;
mod fetch_rss;
pub mod fetch_url;
pub mod files;
pub mod get_current_time;
mod http_request;
mod list_library;
pub mod look_at;
mod make_chart;
mod read_document;
mod run_python;
mod run_sql;
mod search_hn;
pub mod search_library;
mod search_papers;
pub mod search_web;
mod weather;
mod wolfram;

use footnote_agent::Toolset;

use crate::toolbox::{Toolbox, TurnTools};

impl TurnTools<'_> {
    /// Lists the tools in the order that the model sees them, which is the cheapest route first.
    pub fn built_in(&self) -> Toolset {
        let Toolbox { config, databases, documents, library, meaning, search, .. } = self.toolbox;
        let settings = self.settings;
        let (visit, pages, turn) = (|| self.visit.clone(), || self.pages.clone(), || self.workspace_turn.clone());
        let mut tools = Toolset::default();
        tools.add_if_set_up(visit().map(|visit| search_library::SearchLibrary { visit }));
        tools.add_if_set_up(visit().map(|visit| list_library::ListLibrary { visit }));
        tools.add_if_set_up(visit().map(|visit| read_document::ReadDocument { visit, meaning: meaning.clone() }));
        tools.add_if_set_up(pages().and_then(|pages| search_web::SearchWeb::offer(pages, search, meaning, settings)));
        tools.add_if_set_up(pages().map(|pages| fetch_url::FetchUrl { pages, meaning: meaning.clone() }));
        tools.add_if_set_up(pages().and_then(|pages| search_papers::SearchPapers::offer(pages, search, settings)));
        tools.add_if_set_up(pages().and_then(|pages| search_hn::SearchHn::offer(pages, search, settings)));
        tools.add_if_set_up(pages().map(|pages| fetch_rss::FetchRss { pages }));
        tools.add_if_set_up(pages().and_then(|pages| browse::Browse::offer(pages, meaning)));
        tools.add_if_set_up(
            pages().and_then(|pages| http_request::HttpRequest::offer(pages, config, meaning, &settings.web.api_hosts)),
        );
        tools.add(calculate::Calculate);
        tools.add(get_current_time::GetCurrentTime);
        tools.add_if_set_up(self.wolfram.clone().map(wolfram::WolframShort));
        tools.add_if_set_up(self.wolfram.clone().map(wolfram::WolframFull));
        tools.add_if_set_up(pages().map(|pages| weather::GetWeather::new(&pages.net, settings)));
        tools.add(run_sql::RunSql::new(databases, library, settings, &self.schemas, turn()));
        tools.add(make_chart::MakeChart { turn: turn() });
        tools.add_if_set_up(
            self.python.clone().map(|runner| run_python::RunPython::new(runner, &settings.python, turn())),
        );
        tools.add(files::ListFiles { turn: turn() });
        tools.add(files::ReadFile { turn: turn(), documents: documents.clone(), meaning: meaning.clone() });
        tools.add(files::WriteFile { turn: turn() });
        tools.add(look_at::LookAt { documents: documents.clone(), turn: turn(), pages: pages(), visit: visit() });
        if self.toolbox.is_for_guest {
            tools.keep_only_for_guests();
        }
        tools
    }
}
