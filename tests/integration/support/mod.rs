mod app;
mod checker;
#[cfg(target_os = "linux")]
mod display;
mod embedder;
mod gridder;
mod hub;
#[cfg(target_os = "linux")]
mod keychain;
mod llama;
#[cfg(target_os = "linux")]
pub mod mcp;
mod model;
mod pdf;
#[cfg(target_os = "linux")]
mod podman;
#[cfg(target_os = "linux")]
pub mod postgres;
mod process;
mod provider;
mod researcher;
mod searx;
mod site;
#[cfg(target_os = "linux")]
mod window;

pub use app::{App, Ran, program, whole_record};
pub use checker::{cached_checker, install_checker};
pub use embedder::{install_embedder, test_cache};
pub use gridder::{gridder, is_check, trials};
pub use hub::*;
#[cfg(target_os = "linux")]
pub use keychain::Keychain;
pub use llama::Llama;
pub use model::{Model, Turn, call, calls, say};
pub use pdf::{document_misses, pdf, pdf_of, picture_of};
#[cfg(target_os = "linux")]
pub use podman::*;
pub use process::*;
pub use provider::{DIALECTS, PROVIDER_KEY, Provider, UNVERIFIED_KEY};
pub use researcher::*;
pub use searx::Searx;
pub use site::{Page, Site, TIDE_MILL};
#[cfg(target_os = "linux")]
pub use window::Window;
