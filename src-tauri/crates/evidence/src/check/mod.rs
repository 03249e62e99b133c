//! The citation check: is each sentence of an answer in the stored text of what it cites?
//!
//! Rules may refuse; only reading may approve. The trace here compares figures, signs, bounds, cells, quotations and
//! names, and approves nothing but a copy of a whole sentence. For every other sentence it writes a [`Brief`], which a
//! model or the local checker then reads. None of it knows what is true.

mod across;
mod answer;
mod answers;
mod arithmetic;
mod asides;
mod brief;
mod cells;
mod checked;
mod citing;
mod clauses;
mod compare;
pub(crate) mod computation;
mod constants;
mod copy;
mod disputes;
mod grid;
mod literals;
mod overlap;
mod patterns;
mod polarity;
mod reading;
mod remarks;
mod repeats;
mod roles;
pub mod score;
mod scrutiny;
mod search;
mod sentence;
mod signs;
mod source;
mod strength;
mod subject;
#[cfg(test)]
mod tests;
mod tracing;
mod wording;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use footnote_protocol::{Excerpt, Snapshot, SnapshotId, SourceId, SourceKind};

pub use self::answer::{Circumstances, give_context};
pub use self::answers::{amount_in, check_value};
pub use self::brief::Brief;
pub use self::checked::Checked;
pub use self::computation::WrittenFile;
use self::computation::{Working, workings};
pub use self::reading::Judgement;
pub use self::repeats::repeats;
use self::source::Source;
use crate::figures::{Figure, figures};
use crate::markdown::Claim;

pub struct Checker<'a> {
    sources: Vec<Source<'a>>,
    questions: String,
    /// The figures in the user's questions.
    asked: Vec<Figure>,
    /// What the writer saw of the sources.
    pub shown: Vec<Excerpt>,
    /// A computation that reads one of these takes on the numbers that the model made up in it.
    pub written_files: Vec<WrittenFile>,
    /// The sources that the writer saw as pictures.
    pub pictures_seen: Vec<SourceId>,
    workings: OnceCell<Vec<Working>>,
}

impl<'a> Checker<'a> {
    /// `snapshots` are all of the session's, oldest first.
    pub fn new(snapshots: &'a [Snapshot], questions: &str) -> Self {
        Self {
            sources: snapshots.iter().map(Source::new).collect(),
            questions: questions.into(),
            asked: figures(questions),
            shown: Vec::new(),
            written_files: Vec::new(),
            pictures_seen: Vec::new(),
            workings: OnceCell::new(),
        }
    }

    fn workings(&self) -> &[Working] {
        self.workings.get_or_init(|| workings(&self.sources, &self.asked, &self.written_files))
    }

    /// A source's snapshots, newest first. Its snippets count only if the page was never opened, and a file or a table
    /// that has changed counts only as it is now.
    fn versions(&self, id: SourceId) -> Vec<usize> {
        let kind = |position: &usize| self.sources[*position].snapshot.kind;
        let all = (0..self.sources.len()).rev().filter(|&position| self.sources[position].snapshot.source == id);
        let (snippets, mut opened): (Vec<usize>, Vec<usize>) =
            all.partition(|position| kind(position) == SourceKind::Snippet);
        if opened.first().is_some_and(|newest| {
            matches!(kind(newest), SourceKind::Document | SourceKind::Table | SourceKind::Picture)
        }) {
            opened.truncate(1);
        }
        if opened.is_empty() { snippets } else { opened }
    }

    fn ids(&self, keep: impl Fn(&Source<'_>) -> bool) -> Vec<SourceId> {
        let mut ids: Vec<SourceId> =
            self.sources.iter().filter(|source| keep(source)).map(|source| source.snapshot.source).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The sources that are no computations.
    fn pages(&self) -> Vec<SourceId> {
        self.ids(|source| !source.is_worked_out())
    }
}

/// Checks one sentence against one text, outside any session. The text is source 1.
pub fn check_claim(claim: &str, source: &str) -> Checked {
    Checker::new(&[plain_snapshot(source)], "").claim(&Claim::plain(claim), &[1])
}

/// The same for many pairs of a claim and its text. Each distinct text is prepared once, and is a snapshot of its own.
pub fn check_claims(pairs: &[(&str, &str)]) -> Vec<Checked> {
    let mut by_text = BTreeMap::<&str, Vec<usize>>::new();
    for (position, (_, text)) in pairs.iter().enumerate() {
        by_text.entry(text).or_default().push(position);
    }
    let mut checks = BTreeMap::new();
    for (text, positions) in by_text {
        let snapshots = [Snapshot { id: positions[0] as SnapshotId + 1, ..plain_snapshot(text) }];
        let checker = Checker::new(&snapshots, "");
        checks.extend(positions.into_iter().map(|at| (at, checker.claim(&Claim::plain(pairs[at].0), &[1]))));
    }
    checks.into_values().collect()
}

fn plain_snapshot(text: &str) -> Snapshot {
    Snapshot {
        id: 1,
        source: 1,
        kind: SourceKind::Document,
        title: String::new(),
        url: None,
        published: None,
        taken: Default::default(),
        hash: String::new(),
        text: text.into(),
        links: Vec::new(),
        author: None,
        pages: Default::default(),
        outline: Default::default(),
        tables: Vec::new(),
        picture: None,
        doi: None,
        file: None,
        work: None,
    }
}
