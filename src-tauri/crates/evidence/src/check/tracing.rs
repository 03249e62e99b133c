//! Traces each number and date of a sentence to its sources.
//!
//! Being somewhere on a long page is not enough. If the place that matches the sentence has another figure in the
//! same spot, and the claimed one occurs only among other words, the source says otherwise.

use footnote_protocol::{Difference, Flag, Span};

use super::overlap::{Overlap, Place};
use super::source::Source;
use crate::figures::{Agreement, Date, Figure, Value};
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
    for figure in claimed {
        let search = Search { text, figure, context: neighbours(text, figure.span), overlap, all: &all };
        let is_loose = figure.amount().is_some_and(|amount| amount.is_loose);
        let is_elsewhere = elsewhere.iter().any(|other| other.bears_out(figure).is_some());
        let holder = search.holder(elsewhere);
        let fit = holder.map(|(_, fit)| fit);
        let rival = if is_elsewhere { None } else { search.renumbered().or_else(|| search.rival(claimed, fit)) };

        let difference = |flag, source| Difference { flag, claim: figure.span.of(text).into(), source };
        match (rival, holder) {
            (Some(Candidate { figure: other, source, place }), _) => {
                let said = other.span.of(&source.snapshot.text).into();
                traced.differences.extend([difference(Flag::Conflict, Some(said)), difference(Flag::Number, None)]);
                traced.places.push(*place);
            }
            _ if is_loose => {}
            (None, Some((candidate, _))) => traced.places.push(candidate.place),
            (None, None) if is_elsewhere => {}
            (None, None) => traced.differences.push(difference(Flag::Number, None)),
        }
    }
    traced
}

/// The search for one claimed figure among all those of the sources.
struct Search<'a, 'text> {
    text: &'a str,
    figure: &'a Figure,
    context: [Vec<String>; 2],
    overlap: &'a Overlap,
    all: &'a [Candidate<'a, 'text>],
}

impl<'a, 'text> Search<'a, 'text> {
    /// The figure that bears the claimed one out, and how well its surroundings match.
    fn holder(&self, elsewhere: &[Figure]) -> Option<(&'a Candidate<'a, 'text>, f64)> {
        // "October 7" bears out 7 October 2024 only if the year is there too.
        if let Value::Date(Date { year: year @ Some(_), .. }) = self.figure.value {
            self.all.iter().map(|candidate| candidate.figure).chain(elsewhere).find(|other| other.year() == year)?;
        }
        let is_small = self.figure.amount().is_some_and(|amount| amount.value < 100.0 && amount.unit.is_none());
        let has_few_words_to_go_by = self.overlap.share(self.overlap.anywhere) < 0.25;
        // A long page has most small numbers somewhere, and something that rounds to most others.
        self.best(|candidate| match candidate.figure.bears_out(self.figure) {
            Some(Agreement::Exact) if !is_small => true,
            agreement => agreement.is_some() && (has_few_words_to_go_by || self.overlap.around(candidate.place) != 0),
        })
    }

    /// Another figure that stands where the claimed one should. `held` is the fit of the claimed one's own best place.
    fn rival(&self, claimed: &[Figure], held: Option<f64>) -> Option<&'a Candidate<'a, 'text>> {
        let is_loose_up_to =
            |figure: &Figure, most| figure.amount().is_some_and(|amount| amount.is_loose && amount.value <= most);
        // "One" and "first" are more often words than counts.
        if is_loose_up_to(self.figure, 1.0) {
            return None;
        }
        let (rival, fit) = self.best(|candidate| {
            self.overlap.at(candidate.place) != 0
                && !is_loose_up_to(candidate.figure, 2.0)
                && candidate.figure.is_comparable(self.figure)
                && claimed.iter().all(|any| candidate.figure.bears_out(any).is_none())
        })?;
        let margin = if is_loose_up_to(self.figure, f64::MAX) { CLEAR_LEAD } else { 0.0 };
        (fit >= held.map_or(SAME_SPOT, |held| SAME_SPOT.max(held + CLEAR_LEAD)) + margin).then_some(rival)
    }

    /// The digits of T1100 or COVID-19 are compared only with those of the same name.
    fn renumbered(&self) -> Option<&'a Candidate<'a, 'text>> {
        let name = name_ending(&self.text[..self.figure.span.start])
            .filter(|_| self.figure.amount().is_some_and(|amount| amount.is_loose))?;
        let is_namesake = |candidate: &Candidate<'_, '_>| {
            let before = candidate.source.snapshot.text[..candidate.figure.span.start].trim_end_matches(' ');
            name_ending(before).is_some_and(|theirs| theirs.eq_ignore_ascii_case(name))
        };
        let is_there =
            self.all.iter().any(|c| is_namesake(c) && c.figure.bears_out(self.figure) == Some(Agreement::Exact));
        self.best(is_namesake).filter(|_| !is_there).map(|(namesake, _)| namesake)
    }

    fn best(&self, keep: impl Fn(&Candidate<'_, '_>) -> bool) -> Option<(&'a Candidate<'a, 'text>, f64)> {
        self.all
            .iter()
            .filter(|candidate| keep(candidate))
            .map(|candidate| (candidate, self.fit(candidate)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The share of the sentence's words near the candidate, and more for each word that is right beside both figures.
    fn fit(&self, candidate: &Candidate<'_, '_>) -> f64 {
        let (shared, around) =
            (self.overlap.at(candidate.place), self.overlap.share(self.overlap.around(candidate.place)));
        if shared == 0 {
            return around / 2.0;
        }
        let theirs = neighbours(&candidate.source.snapshot.text, candidate.figure.span);
        let same: usize =
            (0..2).map(|side| self.context[side].iter().filter(|term| theirs[side].contains(term)).count()).sum();
        (self.overlap.share(shared) + around) / 2.0 + NEIGHBOUR_WEIGHT * same as f64
    }
}

fn name_ending(text: &str) -> Option<&str> {
    let before = text.trim_end_matches('-');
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
