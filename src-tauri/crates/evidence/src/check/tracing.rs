//! Traces each number and date of a sentence to its sources.
//!
//! Being somewhere on a long page is not enough. The figure must stand beside what the sentence says it is of, with the
//! same sign and bound. If another figure stands there, the source says otherwise.

use footnote_protocol::{CitedCell, Difference, Flag, Span};

use super::search::{Candidate, Finding, Search, Setting};
use crate::figures::Figure;

#[derive(Default)]
pub(super) struct Traced {
    pub differences: Vec<Difference>,
    /// Where each traced figure is, and each that contradicts one.
    pub spots: Vec<Spot>,
    /// The figures that are not in the sources as the sentence has them.
    pub missing: Vec<Figure>,
}

pub(super) struct Spot {
    /// A position among the sources.
    pub source: usize,
    pub span: Span,
    pub cell: Option<CitedCell>,
    /// It says otherwise than the sentence.
    pub is_against: bool,
    /// It is in a table of several rows, and the sentence does not say which row it means.
    pub is_unplaced: bool,
}

impl Spot {
    fn at(candidate: &Candidate<'_, '_>) -> Self {
        let (source, span) = (candidate.source, candidate.figure.span);
        let cell =
            source.grid_at(span.start).and_then(|grid| Some(grid.cited(&source.snapshot.text, grid.address_of(span)?)));
        Self { source: candidate.place.0, span, cell, is_against: false, is_unplaced: false }
    }
}

pub(super) fn trace(setting: &Setting<'_, '_>) -> Traced {
    let mut traced = Traced::default();
    let candidates = if setting.claimed.is_empty() { Vec::new() } else { setting.candidates() };
    for figure in setting.claimed {
        let written = figure.span.of(setting.text);
        let difference = |flag, claim: &str, source| Difference { flag, claim: claim.into(), source };
        match Search::new(setting, figure, &candidates).run() {
            Finding::Held { holder, is_unplaced } => {
                let spot = Spot { is_unplaced, ..Spot::at(holder) };
                // A year that labels a row is no cell that the sentence reports.
                traced.spots.push(Spot {
                    cell: spot.cell.filter(|_| !figure.is_calendar() || setting.claimed.len() == 1),
                    ..spot
                });
            }
            Finding::Contradicted { by, words } => {
                let (ours, theirs) = words.unwrap_or((written, by.figure.span.of(&by.source.snapshot.text)));
                traced.differences.push(difference(Flag::Conflict, ours, Some(theirs.into())));
                traced.differences.push(difference(Flag::Number, ours, None));
                traced.spots.push(Spot { is_against: true, ..Spot::at(by) });
                traced.missing.extend(words.is_none().then_some(figure));
            }
            Finding::Excused => {}
            Finding::Absent => {
                traced.differences.push(difference(Flag::Number, written, None));
                traced.missing.push(*figure);
            }
        }
    }
    traced
}
