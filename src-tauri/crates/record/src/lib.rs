//! The record of a session: the one writer of a running turn, how the user reaches that turn, and the views that are
//! derived from the stored items. This crate knows no model and no tool.

mod active;
mod arguments;
mod controls;
mod draft;
mod recorder;
pub mod view;

pub use active::{ActiveTurns, LateCheck};
pub use arguments::parse_arguments;
pub use controls::{Controls, Decision};
pub use draft::Draft;
pub use recorder::Recorder;
