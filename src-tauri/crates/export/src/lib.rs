//! A session as a document to hand on: plain data in, bytes out.
//!
//! A [`Paper`] is laid out once, as parts and the sources that they cite. Each format only spells that layout.

mod appendix;
mod bare_links;
mod bibliography;
mod exhibits;
mod html;
mod layout;
mod markdown;
mod marks;
mod math;
mod names;
mod paper;
mod parts;
mod preview;
mod references;
mod styles;
mod text;
mod word;

pub use bibliography::{bibtex, ris};
pub use html::{html, html_to_paste};
pub use markdown::{Markdown, answer_with_marks, markdown};
pub use names::{file_name, file_stem};
pub use paper::{Detail, Image, Paper, Reference, SAMPLE_ROWS, TableSample};
pub use preview::preview;
pub use styles::CitationStyle;
pub use word::word;
