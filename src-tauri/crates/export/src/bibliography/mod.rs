//! The cited sources, for a reference manager.

mod bibtex;
mod ris;

use footnote_protocol::{SourceId, SourceKind, Work};
use jiff::civil::Date;

pub use self::bibtex::bibtex;
pub use self::ris::ris;
use crate::layout::parts;
use crate::marks::Mark;
use crate::paper::{Detail, Paper};
use crate::references::{Cited, cited};
use crate::text::abridged;

const SENTENCE_CHARS: usize = 300;

struct Record {
    id: SourceId,
    work: Work,
    accessed: Date,
    /// That it was retracted, and the marked sentences that cite it.
    notes: Vec<String>,
}

/// Computations and the session's own tables are nothing that a reader could look up.
fn records(paper: &Paper) -> Vec<Record> {
    let parts = parts(paper);
    cited(paper, &parts).values().filter_map(|cited| record(paper, cited)).collect()
}

fn record(paper: &Paper, cited: &Cited<'_>) -> Option<Record> {
    let source = &cited.reference.source;
    if source.kind == SourceKind::Computation || source.kind == SourceKind::Table && cited.address.is_none() {
        return None;
    }
    let work = Work { url: cited.address.clone().unwrap_or_default(), ..source.described() };
    let doubts = cited.sentences.iter().filter(|_| paper.detail != Detail::Clean).filter_map(|check| {
        Some(format!("“{}” {}", abridged(&check.text, SENTENCE_CHARS), Mark::of(check, paper.language)?.words))
    });
    let notes = work.is_retracted.then(|| paper.say("retracted")).into_iter().chain(doubts).collect();
    Some(Record { id: source.id, work, accessed: cited.reference.retrieved, notes })
}
