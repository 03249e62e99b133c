//! What several tools have in common.

mod catalogue;
mod hits;
mod learned;
mod pages;
mod pictures;
mod portion;
mod visit;
mod wolfram;
mod workspace;

pub use catalogue::Catalogue;
pub use hits::{NOTHING_FOUND, snippet};
pub use learned::learned_before;
pub use pages::{Wanted, page_range, pages_of};
pub use pictures::look_in_workspace;
pub use portion::portion;
pub use visit::Visit;
pub use wolfram::Wolfram;
pub use workspace::{WorkspaceTurn, listed_files};
