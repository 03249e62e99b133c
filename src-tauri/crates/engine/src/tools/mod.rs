//! The built-in tools. A new one is a file here and a line in [`offered`].

mod browse;
pub mod calculate;
mod catalogue;
mod fetch_rss;
mod fetch_url;
mod get_current_time;
mod http_request;
mod search_hn;
mod search_papers;
mod search_web;

use std::sync::Arc;

use footnote_protocol::settings::Settings;

use crate::Engine;
use crate::reading::Pages;
use crate::registry::{AnyTool, Tool};

/// What the tools of one turn are made from.
pub struct Setup<'a> {
    engine: &'a Engine,
    settings: &'a Settings,
    /// None when the turn is offline.
    pages: Option<Arc<Pages>>,
}

impl<'a> Setup<'a> {
    pub fn new(engine: &'a Engine, settings: &'a Settings, offline: bool) -> Self {
        let pages = (!offline).then(|| Arc::new(Pages::new(engine, settings.web.clone())));
        Self { engine, settings, pages }
    }
}

/// Only the tools that are set up, cheapest route first.
pub fn offered(setup: &Setup<'_>) -> Vec<Box<dyn AnyTool>> {
    let tools = [
        search_web::SearchWeb::offer(setup).map(erased),
        fetch_url::FetchUrl::offer(setup).map(erased),
        search_papers::SearchPapers::offer(setup).map(erased),
        search_hn::SearchHn::offer(setup).map(erased),
        fetch_rss::FetchRss::offer(setup).map(erased),
        browse::Browse::offer(setup).map(erased),
        http_request::HttpRequest::offer(setup).map(erased),
        Some(erased(calculate::Calculate)),
        Some(erased(get_current_time::GetCurrentTime)),
    ];
    tools.into_iter().flatten().collect()
}

fn erased(tool: impl Tool) -> Box<dyn AnyTool> {
    Box::new(tool)
}
