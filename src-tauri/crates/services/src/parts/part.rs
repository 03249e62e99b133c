//! What an optional part declares, and what it does.

use async_trait::async_trait;
use footnote_protocol::parts::{Progress, SetupOptions};
use footnote_protocol::{Problem, Result};
use footnote_setup::Report;

use crate::checker::LocalChecker;
use crate::config::Config;
use crate::library::Library;
use crate::meaning::Meaning;
use crate::models::Models;
use crate::python::Python;
use crate::search::Search;

/// Its words are `part-NAME` and the messages whose ids begin with that.
pub struct Part {
    pub name: &'static str,
    /// One line for the terminal's help.
    pub about: &'static str,
    /// The folders that it takes up, directly in the data folder.
    pub folders: &'static [&'static str],
    /// Hands the installer the services that it uses.
    pub(super) installer: fn(&PartServices) -> Box<dyn Installer>,
}

/// The services that have an optional part.
pub struct PartServices {
    pub config: Config,
    pub checker: LocalChecker,
    pub library: Library,
    pub meaning: Meaning,
    pub models: Models,
    pub python: Python,
    pub search: Search,
}

/// Dropping one of these futures cancels the work, and the next call goes on from there.
#[async_trait]
pub trait Installer: Send + Sync {
    /// Says what would be downloaded, so that the user can be asked first.
    async fn offer(&self, options: &SetupOptions) -> Result<Offer>;

    async fn install(&self, options: &SetupOptions, report: Report<'_>) -> Result<Installed>;

    async fn remove(&self, options: &SetupOptions) -> Result<()>;

    /// A part that is one plain download says how much of it is on the disk. The window then lists it by itself.
    fn on_disk(&self) -> Option<Progress> {
        None
    }
}

#[derive(Default)]
pub struct Offer {
    pub bytes: u64,
    /// Names the download, in the user's language.
    pub what: String,
    /// Something that the user should know before they answer.
    pub notice: Option<String>,
    /// The part itself is here already, and can be set up even if the user refuses this download.
    pub is_only_extras: bool,
}

#[derive(Default)]
pub struct Installed {
    /// This fills `$detail` in the message `part-NAME-installed`.
    pub detail: String,
    /// Why the local checker did not come with the part.
    pub checker_problem: Option<Problem>,
    /// The library must be indexed again to make use of the part.
    pub needs_indexing: bool,
}
