mod app;
#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod keychain;
mod llama;
mod model;
mod process;
mod searx;
mod site;
#[cfg(target_os = "linux")]
mod window;

pub use app::{App, Ran};
#[cfg(target_os = "linux")]
pub use keychain::Keychain;
pub use llama::Llama;
pub use model::{Model, Turn, call, calls, say};
pub use process::{Process, eventually, free_port, serve};
pub use searx::Searx;
pub use site::{Page, Site, TIDE_MILL};
#[cfg(target_os = "linux")]
pub use window::Window;
