//! Traces each number and date of a sentence to its sources.
//!
//! Being somewhere on a long page is not enough. If the place that matches the sentence has another figure in the
//! same spot, and the claimed one occurs only among other words, the source says otherwise.

use footnote_protocol::{Difference, Flag, Span};

use super::overlap::{Overlap, Place};
use super::source::Source;
use crate::figures::{Agreement, Figure, Value};
use crate::terms::{term, words};

/// How well a figure's surroundings must match before it counts as the one that the sentence is about.
const SAME_SPOT: f64 = 0.7;
/// By how much it must beat the claimed figure's best place, if that is in the source too.
const CLEAR_LEAD: f64 = 0.5;
const NEIGHBOUR_WEIGHT: f64 = 0.25;

#[derive(Default)]
pub(super) struct Traced {
    pub differences: Vec<Difference>,
    /// Where each traced figure is, and each that contradicts one.
    pub places: Vec<Place>,
}

struct Candidate<'a, 'text> {
    figure: &'a Figure,
    source: &'a Source<'text>,
    place: Place,
}

/// `elsewhere` holds figures that need no place: those of computations and headings.
pub(super) fn trace(
    text: &str,
    claimed: &[Figure],
    overlap: &Overlap,
    sources: &[&Source<'_>],
    elsewhere: &[Figure],
) -> Traced {
    let mut traced = Traced::default();
    if claimed.is_empty() {
        return traced;
    }
    let all = sources.iter().enumerate().flat_map(|(position, &source)| {
        source.figures().iter().map(move |figure| Candidate {
            figure,
            source,
            place: (position, source.unit_at(figure.span.start)),
        })
    });
    let all: Vec<Candidate<'_, '_>> = all.collect();
    let is_comparing_words = overlap.share(overlap.anywhere) >= 0.25;
    for figure in claimed {
        let context = neighbours(text, figure.span);
        let fit = |candidate: &Candidate<'_, '_>| {
            let shared = overlap.at(candidate.place);
            if shared == 0 {
                return overlap.share(overlap.around(candidate.place)) / 2.0;
            }
            let theirs = neighbours(&candidate.source.snapshot.text, candidate.figure.span);
            let same = (0..2)
                .map(|side| context[side].iter().filter(|term| theirs[side].contains(term)).count())
                .sum::<usize>();
            (overlap.share(shared) + overlap.share(overlap.around(candidate.place))) / 2.0
                + NEIGHBOUR_WEIGHT * same as f64
        };
        let best = |keep: &dyn Fn(&Candidate<'_, '_>) -> bool| {
            all.iter().filter(|candidate| keep(candidate)).map(|c| (c, fit(c))).max_by(|a, b| a.1.total_cmp(&b.1))
        };
        // "October 7" bears out 7 October 2024 only if the year is there too.
        let has_year = !matches!(figure.value, Value::Date(_))
            || figure.year().is_none_or(|year| {
                all.iter().map(|c| c.figure).chain(elsewhere).any(|other| other.year() == Some(year))
            });
        let is_small = figure.amount().is_some_and(|amount| amount.value < 100.0 && amount.unit.is_none());
        // A long page has most small numbers somewhere, and something that rounds to most others.
        let holder = best(&|candidate| match candidate.figure.bears_out(figure).filter(|_| has_year) {
            Some(Agreement::Exact) if !is_small => true,
            agreement => agreement.is_some() && (!is_comparing_words || overlap.around(candidate.place) != 0),
        });
        // The digits of T1100 or COVID-19 are compared only with those of the same name.
        let name = name_before(text, figure.span).filter(|_| figure.amount().is_some_and(|amount| amount.is_loose));
        let is_namesake = |candidate: &Candidate<'_, '_>| {
            let before = candidate.source.snapshot.text[..candidate.figure.span.start].trim_end_matches(' ');
            let theirs = name_before(before, Span { start: before.len(), end: before.len() });
            name.zip(theirs).is_some_and(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs))
        };
        let namesake = name.and_then(|_| best(&is_namesake));
        let is_renumbered = namesake.is_some()
            && !all.iter().any(|c| is_namesake(c) && c.figure.bears_out(figure) == Some(Agreement::Exact));
        let is_elsewhere = elsewhere.iter().any(|other| other.bears_out(figure).is_some());
        let rival = best(&|candidate| {
            let is_loose = candidate.figure.amount().is_some_and(|amount| amount.is_loose && amount.value <= 2.0);
            overlap.at(candidate.place) != 0
                && !is_loose
                && candidate.figure.is_comparable(figure)
                && claimed.iter().all(|any| candidate.figure.bears_out(any).is_none())
        });
        let is_loose = figure.amount().is_some_and(|amount| amount.is_loose);
        let needed = holder.map_or(SAME_SPOT, |(_, fit)| SAME_SPOT.max(fit + CLEAR_LEAD))
            + if is_loose { CLEAR_LEAD } else { 0.0 };
        let rival = rival.filter(|(_, fit)| {
            *fit >= needed && !is_elsewhere && !figure.amount().is_some_and(|a| a.is_loose && a.value <= 1.0)
        });

        let rival = if is_renumbered && !is_elsewhere { namesake } else { rival };

        let claim = || figure.span.of(text).to_owned();
        if let Some((Candidate { figure: other, source, place }, _)) = rival {
            let source = Some(other.span.of(&source.snapshot.text).into());
            traced.differences.push(Difference { flag: Flag::Conflict, claim: claim(), source });
            traced.places.push(*place);
        } else if let Some((candidate, _)) = holder {
            traced.places.extend((!is_loose).then_some(candidate.place));
            continue;
        } else if is_elsewhere || is_loose {
            continue;
        }
        traced.differences.push(Difference { flag: Flag::Number, claim: claim(), source: None });
    }
    traced
}

fn name_before(text: &str, span: Span) -> Option<&str> {
    let before = text[..span.start].trim_end_matches('-');
    Some(&before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..]).filter(|name| !name.is_empty())
}

/// The two terms before a figure and the two after it, within its clause.
fn neighbours(text: &str, span: Span) -> [Vec<String>; 2] {
    let ends_clause = |c: char| "\n,;，；。".contains(c);
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(40))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + 40)];
    let terms = |text: Option<&str>| {
        let mut found = Vec::new();
        words(text.unwrap_or_default(), |word| found.extend(term(word)));
        found
    };
    let (before, after) = (terms(before.rsplit(ends_clause).next()), terms(after.split(ends_clause).next()));
    [before.into_iter().rev().take(2).collect(), after.into_iter().take(2).collect()]
}
