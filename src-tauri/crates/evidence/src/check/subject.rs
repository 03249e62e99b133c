//! A figure must stand beside its subject: of "wind 27%, solar 11%", "solar 27%" is a conflict.

use footnote_protocol::Span;

use super::cells::{Keys, keys};
use super::clauses::{is_baseline, respective_subject, statements};
use super::overlap::is_framing;
use crate::figures::Figure;

/// A sentence and its figures. Their spans count from its start.
#[derive(Clone, Copy)]
pub(super) struct Figured<'a> {
    pub text: &'a str,
    pub figures: &'a [Figure],
}

/// The words about one figure.
struct Topic {
    before: Keys,
    after: Keys,
    years: Vec<u32>,
    all: Keys,
}

impl Figured<'_> {
    fn topic(self, figure: &Figure) -> Option<Topic> {
        if let Some(subject) = respective_subject(self.text, self.figures, figure) {
            let words = keys(subject.of(self.text));
            return Some(Topic { before: words.clone(), after: Keys::new(), years: Vec::new(), all: words });
        }
        let part = statements(self.text, self.figures).into_iter().find(|part| part.contains(figure.span))?;
        let quantities = || self.figures.iter().filter(|other| other.is_quantity() && part.contains(other.span));
        // With two figures of a kind in one statement, the words do not tell whose they are.
        if quantities().filter(|other| other.is_comparable(figure)).count() > 1 {
            return None;
        }
        let words = |span: Span| {
            let mut words =
                &keys(span.of(self.text)) - &quantities().flat_map(|other| keys(other.span.of(self.text))).collect();
            words.retain(|key| {
                !is_framing(key) && !key.starts_with(char::is_uppercase) || key.len() == 1 || key == "May"
            });
            words
        };
        let (before, after) =
            (words(Span { end: figure.span.start, ..part }), words(Span { start: figure.span.end, ..part }));
        let years = self.figures.iter().filter(|other| part.contains(other.span)).filter_map(Figure::year).collect();
        Some(Topic { before, after, years, all: words(part) })
    }
}

/// The figure of `source` that the claim's words are about, if it is not `held`, the one with the claimed value.
pub(super) fn meant_instead(
    claim: Figured<'_>,
    claimed: &Figure,
    source: Figured<'_>,
    held: &Figure,
) -> Option<Figure> {
    if !claimed.is_quantity() || is_baseline(claim.text, claimed) {
        return None;
    }
    let (said, ours, whole) = (claim.topic(claimed)?, source.topic(held)?, keys(claim.text));
    // A total and a price for each share are both dollars, and nobody takes one for the other.
    let sizes = |other: &Figure| other.amount().zip(held.amount()).map_or(1.0, |(one, other)| one.value / other.value);
    let rivals = source.figures.iter().filter(|other| {
        other.is_quantity()
            && (1e-4..1e4).contains(&sizes(other))
            && other.span != held.span
            && other.is_comparable(held)
            && other.bears_out(claimed).is_none()
    });
    rivals.copied().find(|rival| {
        let Some(theirs) = source.topic(rival) else { return false };
        let is_of_one_series = rival.amount().is_some_and(|amount| amount.unit.is_some())
            || (&ours.before - &theirs.all).is_empty()
            || (&theirs.before - &ours.all).is_empty();
        if let ([meant], [own], [other]) = (&said.years[..], &ours.years[..], &theirs.years[..])
            && is_of_one_series
            && own != other
        {
            return meant == other;
        }
        // What a figure is compared with has the same subject, which is not said again.
        if is_baseline(source.text, held) {
            return false;
        }
        // A subject comes before its figure, unless only the words after them differ, as in "5% in May, 7% in June".
        let [before, after] = [(&ours.before, &theirs.before), (&ours.after, &theirs.after)]
            .map(|(one, other)| (one - &theirs.all, other - &ours.all));
        let leads = !before.0.is_empty() && !before.1.is_empty();
        let (own, other) = if leads { &before } else { &after };
        if own.is_empty() || other.is_empty() {
            return false;
        }
        let share = |subject: &Keys| subject.intersection(&said.all).count() as f64 / subject.len() as f64;
        let names_other = share(other) >= 0.6 && share(other) > share(own) && (leads || share(own) == 0.0);
        // A short claim may name only the head of a long subject.
        let has_only_other =
            share(own) == 0.0 && share(other) > 0.0 && !said.before.is_empty() && said.before.is_subset(&theirs.all);
        // If the claim gives both figures, it must name both subjects for this to be a swap.
        let gives_rival = claim.figures.iter().any(|figure| rival.bears_out(figure).is_some());
        (names_other || has_only_other) && (!gives_rival || !own.is_disjoint(&whole) && share(own) == 0.0)
    })
}
