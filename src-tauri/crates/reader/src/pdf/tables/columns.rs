//! Finds a table's columns from its vertical rules, and from the gaps that its lines have in common.

use std::ops::RangeInclusive;

use hayro::kurbo::Rect;

use super::phrases::{Phrase, TextLine, is_value, phrase_of};
use crate::pdf::glyphs::Glyph;
use crate::pdf::lines::gap;
use crate::pdf::rules::{Rules, between};

const MOST_COLUMNS: usize = 100;

/// What stands between two columns: a strip of white, or a rule, which has no width.
#[derive(Clone, Copy)]
pub(super) struct Divider {
    pub left: f64,
    pub right: f64,
    pub is_ruled: bool,
}

pub(super) struct Columns {
    pub dividers: Vec<Divider>,
    pub bounds: Rect,
}

/// The white between two neighbours in a line.
struct Gap {
    left: f64,
    right: f64,
    is_before_value: bool,
}

impl Columns {
    pub fn of(lines: &[TextLine], bounds: Rect, rules: &Rules) -> Self {
        let mut dividers = ruled_dividers(lines, bounds, rules);
        let is_ruled = !dividers.is_empty();
        let pairs = lines.iter().flat_map(|line| line.windows(2)).filter(|pair| pair[0].right < pair[1].left);
        let mut gaps: Vec<Gap> = pairs
            .map(|pair| Gap { left: pair[0].right, right: pair[1].left, is_before_value: is_value(&pair[1].text) })
            .collect();
        gaps.retain(|gap| !dividers.iter().any(|rule| gap.left - 2.0 < rule.left && rule.left < gap.right + 2.0));
        let text = Stretches::of(
            lines.iter().filter(|line| line.len() > 1).flatten().map(|phrase| (phrase.left, phrase.right)),
        );
        for _ in 0..2 * MOST_COLUMNS {
            let white = Stretches::of(gaps.iter().map(|gap| (gap.left, gap.right)));
            let places = gaps.iter().flat_map(|gap| [gap.left + 0.01, gap.right - 0.01]);
            let Some(best) = places.max_by_key(|&x| white.count_at(x) as isize - 2 * text.count_at(x) as isize) else {
                break;
            };
            let shared: Vec<Gap> = gaps.extract_if(.., |gap| gap.left < best && best < gap.right).collect();
            let (crossings, values) = (text.count_at(best), shared.iter().filter(|gap| gap.is_before_value).count());
            // Where rules are drawn between the columns, a gap is more likely one inside a cell.
            let is_enough = if is_ruled {
                values >= 3 && values > crossings
            } else {
                shared.len() > crossings || values >= 2 && values * 2 >= crossings
            };
            if is_enough && dividers.len() < MOST_COLUMNS {
                let left = shared.iter().map(|gap| gap.left).fold(f64::MIN, f64::max);
                dividers.push(Divider {
                    left,
                    right: shared.iter().map(|gap| gap.right).fold(f64::MAX, f64::min),
                    is_ruled: false,
                });
            }
        }
        dividers.sort_by(|a, b| a.left.total_cmp(&b.left));
        Self { dividers, bounds }
    }

    pub fn count(&self) -> usize {
        self.dividers.len() + 1
    }

    /// Returns the left and right edge of a column.
    pub fn edges(&self, column: usize) -> (f64, f64) {
        let left = column.checked_sub(1).map_or(self.bounds.x0, |before| self.dividers[before].right);
        (left, self.dividers.get(column).map_or(self.bounds.x1, |divider| divider.left))
    }

    pub fn middle(&self, columns: &RangeInclusive<usize>) -> f64 {
        self.edges(*columns.start()).0.midpoint(self.edges(*columns.end()).1)
    }

    /// Returns the columns that a phrase reaches into, or else the nearest one.
    pub fn under(&self, phrase: &Phrase) -> RangeInclusive<usize> {
        let margin = (0.3 * phrase.size).min((phrase.right - phrase.left) / 3.0);
        let first = self.dividers.iter().filter(|divider| divider.left < phrase.left + margin).count();
        let last = self.dividers.iter().filter(|divider| divider.right < phrase.right - margin).count();
        if first <= last {
            return first..=last;
        }
        let nearest =
            self.dividers.iter().filter(|divider| divider.left.midpoint(divider.right) < phrase.centre().x).count();
        nearest..=nearest
    }

    /// Cuts a phrase where two cells stand so close that they were taken for one.
    pub fn cut(&self, phrase: Phrase, glyphs: &[Glyph]) -> Vec<Phrase> {
        let columns = self.under(&phrase);
        if columns.start() == columns.end() {
            return vec![phrase];
        }
        let are_values = phrase.text.split(' ').filter(|word| is_value(word)).count() > columns.end() - columns.start();
        let least = if are_values { 0.2 } else { 0.45 } * phrase.size;
        let is_cut = |a: &Glyph, b: &Glyph| {
            let meets =
                |divider: &Divider| a.origin.x + a.width < divider.right + least && divider.left - least < b.origin.x;
            // The spaces of a typewriter font are all wide.
            let is_usual_space = !are_values && (gap(a, b) - a.width).abs() < 0.02 * a.size;
            gap(a, b) > least
                && !is_usual_space
                && self.dividers.iter().any(|divider| !divider.is_ruled && meets(divider))
        };
        phrase
            .glyphs
            .chunk_by(|&a, &b| !is_cut(&glyphs[a], &glyphs[b]))
            .filter_map(|run| phrase_of(glyphs, run))
            .collect()
    }
}

/// A rule with no text before the next one is half of a double line.
fn ruled_dividers(lines: &[TextLine], bounds: Rect, rules: &Rules) -> Vec<Divider> {
    let mut centres: Vec<f64> = lines.iter().flatten().map(|phrase| phrase.centre().x).collect();
    centres.sort_by(f64::total_cmp);
    let (mut dividers, mut passed) = (Vec::new(), 0);
    for rule in between(&rules.down, bounds.x0, bounds.x1) {
        let before = centres.partition_point(|&x| x < rule.at);
        let is_beside_text = lines.iter().any(|line| (rule.from..rule.to).contains(&line[0].centre().y));
        if before > passed && before < centres.len() && is_beside_text && dividers.len() < MOST_COLUMNS {
            dividers.push(Divider { left: rule.at, right: rule.at, is_ruled: true });
            passed = before;
        }
    }
    dividers
}

/// Stretches of the horizontal axis, sorted so that those over a point can be counted quickly.
struct Stretches {
    starts: Vec<f64>,
    ends: Vec<f64>,
}

impl Stretches {
    fn of(all: impl Iterator<Item = (f64, f64)>) -> Self {
        let (mut starts, mut ends): (Vec<f64>, Vec<f64>) = all.unzip();
        starts.sort_by(f64::total_cmp);
        ends.sort_by(f64::total_cmp);
        Self { starts, ends }
    }

    fn count_at(&self, x: f64) -> usize {
        self.starts.partition_point(|&start| start < x).saturating_sub(self.ends.partition_point(|&end| end <= x))
    }
}
