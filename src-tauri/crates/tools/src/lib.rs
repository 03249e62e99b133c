//! The tools that a model may call.
//!
//! A tool is handed the services that it uses. It knows neither the loop nor the job that calls it.

mod builtin;
mod mcp;
mod shared;
mod toolbox;

pub use builtin::calculate::{Calculate, sum_in};
pub use builtin::fetch_url::FetchUrl;
pub use builtin::files::ReadFile;
pub use builtin::get_current_time::GetCurrentTime;
pub use builtin::look_at::LookAt;
pub use builtin::search_library::SearchLibrary;
pub use builtin::search_web::SearchWeb;
pub use shared::Visit;
pub use toolbox::{Toolbox, TurnTools};
