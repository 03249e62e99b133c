//! Compares one sentence with the texts that it cites, taken together.

use footnote_protocol::{Difference, Evidence, Span};

use super::overlap::{Overlap, Place};
use super::score::Features;
use super::source::Source;
use super::tracing::trace;
use super::{polarity, wording};
use crate::figures::Figure;
use crate::is_chinese;

const PASSAGE_CHARS: usize = 600;
/// A source's sentence must share this much with the claim before a "not" in one of them counts as a conflict.
const SAME_STATEMENT: f64 = 0.6;

pub(super) struct Comparison {
    /// None where words cannot be compared, as between languages.
    pub features: Option<Features>,
    pub differences: Vec<Difference>,
    /// The closest passage of each source, the closest first.
    pub evidence: Vec<Evidence>,
    /// The sentences that cover the claim between them, in reading order.
    pub closest: Vec<Evidence>,
}

pub(super) fn compare(text: &str, claimed: &[Figure], sources: &[&Source<'_>], computed: &[Figure]) -> Comparison {
    let overlap = Overlap::new(text, claimed, sources);
    let headings = sources.iter().flat_map(|source| source.heading_figures());
    let traced = trace(text, claimed, &overlap, sources, &headings.chain(computed).copied().collect::<Vec<_>>());
    let mut cover =
        overlap.cover(4, |place| 2 * traced.places.iter().filter(|traced| **traced == place).count() as u32);
    cover.extend(traced.places.iter().filter(|place| overlap.at(**place) == 0).take(2));
    let mut differences = traced.differences;

    let chinese = is_chinese(text);
    let shares_language = sources.iter().any(|source| source.is_chinese() == chinese);
    let is_comparable = overlap.share(overlap.anywhere) >= 0.6
        || shares_language && sources.iter().all(|source| source.is_chinese() == chinese);
    let says_something = !overlap.terms.is_empty() || !claimed.is_empty();
    let features = (is_comparable && says_something).then(|| {
        let best = cover
            .first()
            .map(|&(source, unit)| (sources[source].unit_text(unit), overlap.share(overlap.at((source, unit)))));
        differences
            .extend(wording::quotations(text, sources).into_iter().chain(wording::names(text, claimed, sources)));
        if let Some((passage, _)) = best.filter(|(_, share)| *share >= SAME_STATEMENT) {
            let conflict = polarity::conflict(text, passage);
            differences
                .extend(conflict.or_else(|| wording::miscopied_chinese(text, passage, sources).filter(|_| chinese)));
        }
        let closest: String =
            cover.iter().flat_map(|&(source, unit)| [sources[source].unit_text(unit), "\n"]).collect();
        let covered = overlap.of(&cover);
        // A Chinese word is about two terms.
        let gap = overlap.longest_gap(covered) as f64 * if chinese { 0.5 } else { 1.0 };
        [
            1.0,
            overlap.share(overlap.anywhere),
            overlap.share(covered),
            best.map_or(overlap.share(0), |(_, share)| share),
            overlap.pairs_in_order(&closest),
            gap.ln_1p(),
            f64::from(polarity::is_negated(text) && !polarity::is_negated(&closest)),
        ]
    });

    let mut evidence: Vec<Evidence> = Vec::new();
    let firsts = (0..sources.len()).filter(|&position| !sources[position].index().units.is_empty()).map(|position| {
        let own = overlap.units.range((position, 0)..(position + 1, 0)).rev().max_by_key(|(_, bits)| bits.count_ones());
        own.map_or((position, 0), |(place, _)| *place)
    });
    for place in cover.iter().copied().chain(firsts) {
        if evidence.iter().all(|earlier| earlier.source != sources[place.0].snapshot.source) {
            evidence.push(sources[place.0].evidence(passage(sources[place.0], place, &cover)));
        }
    }
    cover.sort_unstable();
    cover.dedup();
    let closest =
        cover.iter().map(|&(source, unit)| sources[source].evidence(sources[source].index().span(unit, unit)));
    Comparison { features, differences, evidence, closest: closest.collect() }
}

/// The unit at `place`, stretched to take in the other covering units that are close by.
fn passage(source: &Source<'_>, (position, unit): Place, cover: &[Place]) -> Span {
    let (mut first, mut last) = (unit, unit);
    for &(_, other) in cover.iter().filter(|(of, other)| *of == position && other.abs_diff(unit) <= 2) {
        if source.index().chars(first.min(other), last.max(other)) <= PASSAGE_CHARS {
            (first, last) = (first.min(other), last.max(other));
        }
    }
    source.index().span(first, last)
}
