//! The tools that a model may call. A new one is a file here and a line in `list.rs`.
//!
//! A tool is handed the services that it uses. It knows neither the loop nor the job that calls it.

mod browse;
mod calculate;
mod fetch_rss;
mod fetch_url;
mod files;
mod get_current_time;
mod http_request;
mod list;
mod list_library;
mod make_chart;
mod mcp;
mod read_document;
mod run_python;
mod run_sql;
mod search_hn;
mod search_library;
mod search_papers;
mod search_web;
mod shared;
mod toolbox;
mod weather;
mod wolfram;

pub use calculate::{Calculate, sum_in};
pub use fetch_url::FetchUrl;
pub use get_current_time::GetCurrentTime;
pub use search_library::SearchLibrary;
pub use search_web::SearchWeb;
pub use toolbox::{Toolbox, TurnTools};
