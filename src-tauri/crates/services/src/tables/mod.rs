//! A session's tables.

mod changes;
mod formats;
mod grid;
mod in_documents;
mod session;

pub use formats::{Format, format_of};
pub use in_documents::{PageTable, TablesOf};
pub use session::{DATABASE, SessionTables, odd_cells, reading_notes};
