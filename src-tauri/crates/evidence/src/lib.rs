//! Works on text alone, with no network and no database: answers become trees, sources become passages, and each
//! sentence is traced to what it cites.

mod carried;
pub mod check;
mod copies;
mod figures;
mod index;
mod lookup;
pub mod markdown;
mod passages;
mod quotation;
mod scripts;
mod sentences;
mod terms;

pub use carried::{PrivateText, carried_out};
pub use check::computation::{ORIGIN_LEAD, OUTPUT_LINE};
pub use copies::{Fingerprint, voices};
pub use index::Index;
pub use lookup::{Lookup, findable_words};
pub use passages::{Passage, fused, parts, rank, select};
pub use quotation::{QUOTATION_CHARS, Quotation, quotation};
pub use terms::{is_chinese, is_han, matches, occurrences, shares_a_term, terms};
