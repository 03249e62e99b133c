mod app;
mod model;
mod process;
mod searx;
mod site;

pub use app::{App, Ran};
pub use model::{Model, Turn, call, calls, say};
pub use process::{Process, eventually, free_port, serve};
pub use searx::Searx;
pub use site::{Page, Site, TIDE_MILL};
