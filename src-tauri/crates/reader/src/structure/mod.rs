//! The typed document that the readers build, and the one writer that turns it into a source's text.

mod blocks;
mod grid;
pub(crate) mod inline;
pub(crate) mod latex;
mod placed;
mod symbol;
mod writer;

pub(crate) use blocks::Structure;
pub(crate) use grid::{Cell, Grid};
pub(crate) use placed::Placed;
pub(crate) use symbol::in_font;
