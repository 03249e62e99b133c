//! What a reader is given for one sentence: the sentence in its context, and the passages that bear on each part of it.

use std::collections::BTreeSet;

use footnote_protocol::{Evidence, Excerpt, SourceId, Span};

use super::clauses::clauses;
use super::compare::Comparison;
use super::copy;
use super::overlap::Place;
use super::remarks::refers_back;
use super::source::Source;
use crate::{Index, is_han, parts};

/// The size of a passage where words cannot tell which sentence is meant. A Chinese character counts as three.
const PIECE_BYTES: usize = 500;
/// The most of them for one sentence.
const PIECES: usize = 16;
/// A source or a table up to this size is given whole.
const WHOLE_BYTES: usize = 1000;
/// If the closest sentences have less of the claim's words, it is a free paraphrase, and more passages go with it.
const WELL_COVERED: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct Brief {
    /// The sentence, or a row with its headers.
    pub statement: String,
    /// The sentence before it, if it needs that to be understood.
    pub before: Option<String>,
    /// For a model, the most telling first.
    pub passages: Vec<Evidence>,
    /// The title and date of each of their sources.
    pub titles: Vec<(SourceId, String)>,
    /// For the local checker, which reads one short text at a time.
    pub premises: Vec<Premise>,
    pub(super) footing: Footing,
}

#[derive(Clone, Debug)]
pub struct Premise {
    pub text: String,
    /// Where it is from, if it is one passage and the sentence has no better one.
    pub(super) passage: Option<Evidence>,
}

/// What a sentence rests on, which decides how far the local checker is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Prose,
    /// `is_whole` if the premises are all that the writer saw of the sources.
    OtherLanguage {
        is_whole: bool,
    },
    /// Cells, results and headings, which the local checker often fails to follow.
    Figures,
    /// Other sentences of the answer.
    Answer,
}

impl Brief {
    pub(super) fn empty(statement: String) -> Self {
        Self {
            statement,
            before: None,
            passages: Vec::new(),
            titles: Vec::new(),
            premises: Vec::new(),
            footing: Footing::Prose,
        }
    }
}

impl Comparison<'_, '_> {
    /// `shown` is what the writer saw.
    pub(super) fn brief(&self, statement: String, footing: Footing, shown: &[Excerpt]) -> Brief {
        let titles = self.sources.iter().map(|source| (source.snapshot.source, source.title_and_date())).collect();
        let mut brief = Brief { titles, footing, ..Brief::empty(statement) };
        let places = self.places(shown);
        let passages = places.iter().flat_map(|&(source, unit)| with_its_table(self.sources[source], unit));
        let runs = self.sources.iter().filter(|source| source.is_worked_out()).flat_map(|source| whole_run(source));
        let mut passages: Vec<Evidence> = runs.chain(passages).collect();

        let is_foreign = matches!(footing, Footing::OtherLanguage { .. });
        if is_foreign || self.overlap.share(self.overlap.of(&self.cover)) < WELL_COVERED / 2.0 {
            let (pieces, is_whole) = self.pieces(shown, if is_foreign { PIECES } else { PIECES / 4 });
            passages.retain(|passage| {
                !pieces.iter().any(|piece| piece.snapshot == passage.snapshot && piece.span.contains(passage.span))
            });
            if is_foreign {
                let premise = |piece: &Evidence| Premise { text: piece.text.clone(), passage: Some(piece.clone()) };
                brief.premises = pieces.iter().map(premise).collect();
                brief.footing = Footing::OtherLanguage { is_whole };
            }
            passages.splice(0..0, pieces);
        }
        if !is_foreign {
            let premise = Premise { text: self.premise(footing), passage: None };
            brief.premises.extend((!premise.text.is_empty()).then_some(premise));
        }
        for passage in passages {
            let has = |known: &Evidence| known.snapshot == passage.snapshot && known.span.contains(passage.span);
            if !brief.passages.iter().any(has) {
                brief.passages.push(passage);
            }
        }
        brief
    }

    /// The units for the whole sentence, for each figure and for each clause, and the best that the writer saw.
    fn places(&self, shown: &[Excerpt]) -> Vec<Place> {
        let overlap = self.overlap;
        let mut places = self.cover.clone();
        places.extend(self.spots.iter().map(|spot| (spot.source, self.sources[spot.source].unit_at(spot.span.start))));
        let of_clauses = clauses(self.text).into_iter().map(|clause| overlap.bits_of(clause.of(self.text)));
        places.extend(
            of_clauses.filter(|bits| bits.count_ones() > 1).take(8).filter_map(|bits| overlap.best(bits, |_| true)),
        );
        let was_shown = |(source, unit): Place| {
            let (source, span) = (self.sources[source], self.sources[source].index().units[unit].span);
            spans_shown(source, shown).any(|seen| seen.overlaps(span))
        };
        places.extend(overlap.best(overlap.anywhere, was_shown));
        places.extend(
            (0..self.sources.len()).filter_map(|position| overlap.best(overlap.anywhere, |place| place.0 == position)),
        );
        let is_disowned =
            self.cover.first().is_some_and(|&(source, unit)| copy::is_disowned(self.sources[source], unit));
        if is_disowned || overlap.share(overlap.of(&self.cover)) < WELL_COVERED {
            for _ in 0..2 {
                places.extend(overlap.best(overlap.anywhere, |place| !places.contains(&place)));
            }
            let around = self
                .cover
                .iter()
                .take(2)
                .flat_map(|&(source, unit)| [(source, unit.saturating_sub(1)), (source, unit + 1)]);
            places.extend(around.filter(|&(source, unit)| unit < self.sources[source].index().units.len()));
        }
        places.extend(places.clone().into_iter().filter_map(|place| self.antecedent(place)));
        for (position, source) in
            self.sources.iter().enumerate().filter(|(_, source)| source.snapshot.text.len() <= WHOLE_BYTES)
        {
            places.extend((0..source.index().units.len()).map(|unit| (position, unit)));
        }
        places
    }

    /// The unit before one that opens with a pronoun.
    fn antecedent(&self, (source, unit): Place) -> Option<Place> {
        Some((source, unit.checked_sub(1)?)).filter(|_| refers_back(self.sources[source].unit_text(unit)))
    }

    /// The closest sentences as one text.
    fn premise(&self, footing: Footing) -> String {
        let figures = self.spots.iter().map(|spot| (spot.source, self.sources[spot.source].unit_at(spot.span.start)));
        let figures: Vec<Place> = figures.filter(|_| footing == Footing::Figures).collect();
        let closest = if figures.is_empty() { &self.cover } else { &figures };
        let mut all = closest.clone();
        if figures.is_empty() {
            let is_short = |source: &Source<'_>| {
                source.snapshot.text.len() - source.output_start() <= PIECE_BYTES + PIECE_BYTES / 2
            };
            for (position, source) in self.sources.iter().enumerate().filter(|(_, source)| is_short(source)) {
                all.extend(
                    (source.unit_at(source.output_start())..source.index().units.len()).map(|unit| (position, unit)),
                );
            }
        }
        self.in_words(&all)
    }

    fn in_words(&self, places: &[Place]) -> String {
        let places: BTreeSet<Place> =
            places.iter().copied().chain(places.iter().filter_map(|place| self.antecedent(*place))).collect();
        let each = places.into_iter().filter_map(|(source, unit)| {
            let (source, start) = (self.sources[source], self.sources[source].index().units[unit].span.start);
            match source.grid_at(start) {
                Some(grid) => Some(grid.in_words(&source.snapshot.text, grid.row_at(start)?)),
                None => Some(source.unit_text(unit).to_owned()),
            }
        });
        let mut sentences: Vec<String> = each.collect();
        sentences.dedup();
        sentences.join(" ")
    }

    /// Up to `count` pieces of what the writer saw, or else of the whole sources, and whether that is all of them. Those
    /// with the sentence's figures and names come first.
    fn pieces(&self, shown: &[Excerpt], count: usize) -> (Vec<Evidence>, bool) {
        let mut pieces: Vec<(usize, Evidence)> = Vec::new();
        for (position, source) in self.sources.iter().enumerate().filter(|(_, source)| !source.is_worked_out()) {
            let anchors =
                self.cover.iter().filter(|place| place.0 == position).map(|place| source.index().units[place.1].span);
            let anchors: Vec<Span> = anchors.collect();
            let seen: Vec<Span> = spans_shown(source, shown).collect();
            for piece in pieces_of(source.index()) {
                let anchored = anchors.iter().filter(|anchor| piece.contains(**anchor)).count();
                if anchored > 0 || seen.is_empty() || seen.iter().any(|seen| seen.overlaps(piece)) {
                    pieces.push((anchored, source.evidence(piece)));
                }
            }
        }
        pieces.sort_by_key(|(anchored, _)| std::cmp::Reverse(*anchored));
        let is_whole = pieces.len() <= count;
        (pieces.into_iter().take(count).map(|(_, piece)| piece).collect(), is_whole)
    }
}

fn pieces_of(index: &Index<'_>) -> Vec<Span> {
    let is_dense = index.text.chars().take(200).filter(|c| is_han(*c)).count() > 50;
    parts(index, if is_dense { PIECE_BYTES / 2 } else { PIECE_BYTES })
}

fn spans_shown<'a>(source: &'a Source<'_>, shown: &'a [Excerpt]) -> impl Iterator<Item = Span> + 'a {
    shown
        .iter()
        .filter(|excerpt| excerpt.snapshot == source.snapshot.id)
        .flat_map(|excerpt| excerpt.spans.iter().copied())
}

/// A row comes with its header, and a small table whole, since "the highest" is a claim about every row.
fn with_its_table(source: &Source<'_>, unit: usize) -> Vec<Evidence> {
    let span = source.unit_span(unit);
    let spans = match source.grid_at(span.start) {
        Some(grid) if grid.span.end - grid.span.start <= WHOLE_BYTES => vec![grid.span],
        Some(grid) => vec![span, grid.header.line],
        None => vec![span],
    };
    spans.into_iter().map(|span| source.evidence(span)).collect()
}

/// The result, and the query or program that says what it is of.
fn whole_run(source: &Source<'_>) -> Vec<Evidence> {
    let (text, output) = (&source.snapshot.text, source.output_start());
    let result = Span { start: output, end: text.len() };
    let input = Span { start: 0, end: text.floor_char_boundary(output.min(WHOLE_BYTES)) };
    let spans = [result, input].into_iter().filter(|span| (1..=2 * WHOLE_BYTES).contains(&(span.end - span.start)));
    spans.map(|span| source.evidence(span)).collect()
}
