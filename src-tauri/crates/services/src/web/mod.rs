//! Opens addresses, by a download or in the browser.

mod access;
mod pages;

pub use access::Web;
pub use pages::{NewFile, Opened, Pages};
