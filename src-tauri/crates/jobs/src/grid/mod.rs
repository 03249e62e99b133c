//! Asks the same questions of every document, and checks each answer against its passage.
//!
//! Each row is recorded as it is finished, so nothing is lost to a stop or a crash, and only missing cells are filled.

mod asking;
mod estimate;
mod filling;
mod reply;
mod tool;

pub use estimate::estimate;
pub use tool::{FillGrid, columns_of};
