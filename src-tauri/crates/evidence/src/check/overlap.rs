//! Which of a sentence's words occur where in its sources.

use std::collections::BTreeMap;

use super::source::Source;
use crate::figures::Figure;
use crate::terms::{term, words};

/// A sentence is compared by its first this many terms, one bit each.
const TERMS: usize = 128;
/// Words that join sentences or point at a source, and claim nothing themselves. Negations have a rule of their own.
const FRAMING: &str = "however additionally furthermore moreover overall therefore thus finally lastly instead meanwhile \
    according source sources example instance addition conclusion summary yes other another various certain typically \
    generally often usually including include includes due being very just well even both either not no never cannot \
    此外 另外 因此 所以 根据 首先 其次 最后 总之 同时 例如 其中 是的";

pub(super) fn is_framing(word: &str) -> bool {
    FRAMING.split(' ').any(|framing| framing.eq_ignore_ascii_case(word))
}

/// A set of the sentence's terms.
pub(super) type Bits = u128;
/// A unit of one of the sources.
pub(super) type Place = (usize, usize);

pub(super) struct Overlap {
    pub terms: Vec<String>,
    /// Each use of a term in the sentence, in order.
    uses: Vec<usize>,
    pub units: BTreeMap<Place, Bits>,
    pub titles: Bits,
    pub anywhere: Bits,
}

impl Overlap {
    /// The words inside `figures` are left out: figures are traced by value.
    pub fn new(text: &str, figures: &[Figure], sources: &[&Source<'_>]) -> Self {
        let mut overlap = Self { terms: Vec::new(), uses: Vec::new(), units: BTreeMap::new(), titles: 0, anywhere: 0 };
        let is_figure = |at: usize, end: usize| {
            figures
                .iter()
                .any(|f| f.span.start < end && at < f.span.end && !f.amount().is_some_and(|amount| amount.is_loose))
        };
        words(text, |word| {
            let at = word.as_ptr() as usize - text.as_ptr() as usize;
            if is_figure(at, at + word.len()) || is_framing(word) {
                return;
            }
            let Some(term) = term(word) else { return };
            let id = overlap.terms.iter().position(|known| *known == term).unwrap_or(overlap.terms.len());
            if id < TERMS {
                overlap.terms.extend((id == overlap.terms.len()).then_some(term));
                overlap.uses.push(id);
            }
        });
        for (position, source) in sources.iter().enumerate() {
            for (id, term) in overlap.terms.iter().enumerate() {
                for unit in source.index().kindred_occurrences(term) {
                    *overlap.units.entry((position, unit as usize)).or_default() |= 1 << id;
                }
                overlap.titles |= Bits::from(source.index().title_terms.contains(term)) << id;
            }
        }
        overlap.give_rows_their_headers(sources);
        overlap.anywhere = overlap.units.values().fold(overlap.titles, |all, bits| all | bits);
        overlap
    }

    /// A cell means nothing without the words above it.
    fn give_rows_their_headers(&mut self, sources: &[&Source<'_>]) {
        let places: Vec<Place> = self.units.keys().copied().collect();
        for (position, unit) in places {
            let source = sources[position];
            if let Some(grid) = source.grid_at(source.index().units[unit].span.start) {
                let header = self.at((position, source.unit_at(grid.header.line.end.saturating_sub(1))));
                *self.units.entry((position, unit)).or_default() |= header;
            }
        }
    }

    /// The terms of a part of the sentence.
    pub fn bits_of(&self, part: &str) -> Bits {
        let own = crate::terms::terms(part);
        (0..self.terms.len()).filter(|id| own.contains(&self.terms[*id])).fold(0, |all, id| all | 1 << id)
    }

    /// Of the units that `keep` takes, the one that has most of `wanted`. A tie goes to the earlier.
    pub fn best(&self, wanted: Bits, keep: impl Fn(Place) -> bool) -> Option<Place> {
        let holders = self.units.iter().rev().filter(|(place, bits)| *bits & wanted != 0 && keep(**place));
        holders.max_by_key(|(_, bits)| ((*bits & wanted).count_ones(), bits.count_ones())).map(|(place, _)| *place)
    }

    /// The share of the sentence's terms that are in `bits`. A sentence of figures alone has no term to miss.
    pub fn share(&self, bits: Bits) -> f64 {
        if self.terms.is_empty() { 1.0 } else { f64::from(bits.count_ones()) / self.terms.len() as f64 }
    }

    pub fn at(&self, place: Place) -> Bits {
        self.units.get(&place).copied().unwrap_or_default()
    }

    /// With the units on either side, where a pronoun's subject or a list's heading is.
    pub fn around(&self, (source, unit): Place) -> Bits {
        self.units.range((source, unit.saturating_sub(1))..=(source, unit + 1)).fold(0, |all, (_, bits)| all | bits)
    }

    /// Up to `count` units that cover the sentence between them, each the one that adds most.
    pub fn cover(&self, count: usize, bonus: impl Fn(Place) -> u32) -> Vec<Place> {
        let mut chosen = Vec::new();
        let mut covered = 0;
        while chosen.len() < count {
            let gain = |place: &Place| {
                let bits = self.at(*place);
                ((bits & !covered).count_ones() + bonus(*place), bits.count_ones(), self.around(*place).count_ones())
            };
            // Reversed, so that a tie goes to the earlier unit.
            let best = self.units.keys().rev().filter(|place| !chosen.contains(*place)).max_by_key(|place| gain(place));
            let Some(&place) = best.filter(|place| gain(place).0 > 0) else { break };
            covered |= self.at(place);
            chosen.push(place);
        }
        chosen
    }

    pub fn of(&self, places: &[Place]) -> Bits {
        places.iter().fold(self.titles, |all, place| all | self.at(*place))
    }

    /// The most terms in a row that are not in `bits`.
    pub fn longest_gap(&self, bits: Bits) -> usize {
        self.uses.split(|id| bits >> id & 1 == 1).map(<[_]>::len).max().unwrap_or_default()
    }

    /// The share of neighbouring terms that are also neighbours, in that order, in `passage`.
    pub fn pairs_in_order(&self, passage: &str) -> f64 {
        let mut sequence = Vec::new();
        words(passage, |word| sequence.extend(term(word).map(|term| self.terms.iter().position(|own| *own == term))));
        let is_kept = |pair: &&[usize]| sequence.windows(2).any(|found| found == [Some(pair[0]), Some(pair[1])]);
        self.uses.windows(2).filter(is_kept).count() as f64 / self.uses.len().saturating_sub(1).max(1) as f64
    }
}
