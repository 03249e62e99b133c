//! Derives what is shown from the record. Live turns and reopened ones both come from here.

mod answer;
mod branches;
mod figures;
mod files;
mod grid;
mod items;
mod research;
mod revisions;
mod turns;

pub use answer::{as_answer, latest_answer};
pub use branches::{Forks, branch, end_after, every_branch, every_turn, is_late, tip};
pub use files::written_files;
pub use grid::GridLog;
pub use items::{excerpts, last_items, split, tables_changed, unwrapped, usage};
pub use research::Log;
pub use revisions::{as_document, documents, original_of, revised_draft};
pub use turns::{last_turn, turns};
