//! The optional parts that Footnote installs when the user asks. A new one is a file here and its line in [`PARTS`].

mod checker;
mod download;
mod embedder;
mod model;
mod ocr;
mod part;
mod python;
mod searxng;
mod setups;

pub use part::{Installed, Offer, Part, PartServices};
pub use setups::Parts;

/// The terminal's help lists them in this order.
pub const PARTS: &[Part] = &[model::PART, python::PART, searxng::PART, checker::PART, embedder::PART, ocr::PART];
