//! A session's tables.

mod changes;
mod formats;
mod on_pages;
mod session;

pub use formats::{Format, format_of};
pub use on_pages::{PageTable, on_page};
pub use session::{DATABASE, SessionTables, odd_cells, reading_notes};
