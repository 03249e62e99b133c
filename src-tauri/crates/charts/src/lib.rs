//! Makes a chart from a table's rows, and writes it as an SVG.
//!
//! Rows are never summed or thinned out to fit: that is refused, with words that tell a model how to reshape them.

mod build;
mod histogram;
mod numbers;
mod positions;
mod shares;
mod summary;
mod svg;
mod time;

pub use build::{Request, build};
pub use summary::summary;
pub use svg::{svg, svg_without_heading};
