//! Each format, from plain data. `tests/integration/exports.rs` opens them in their real readers.

mod bibliography;
mod documents;
mod formulas;
mod styles;
mod support;
