//! Finds the text that has a line drawn through it.

use std::collections::HashSet;

use super::glyphs::Glyph;
use super::rules::{Rules, between};

/// Takes those glyphs out of `indices`. The line must begin and end with its text, which a chart's grid does not.
pub(super) fn take_struck_out(glyphs: &[Glyph], indices: &mut Vec<usize>, rules: &Rules) {
    let line_through = |index: usize| {
        let Glyph { origin, width, size, .. } = &glyphs[index];
        let level = between(&rules.across, origin.y - 0.45 * size, origin.y - 0.18 * size);
        level
            .iter()
            .take(200)
            .find(|rule| (rule.from..rule.to).contains(&(origin.x + width / 2.0)))
            .map(|rule| (rule.from, rule.to))
    };
    let mut struck = HashSet::<usize>::new();
    for run in indices.chunk_by(|&a, &b| line_through(a) == line_through(b)) {
        let (first, last) = (&glyphs[run[0]], &glyphs[run[run.len() - 1]]);
        let fits = |(from, to): (f64, f64)| {
            (first.origin.x - from).abs().max((last.origin.x + last.width - to).abs()) < 0.3 * first.size
        };
        if line_through(run[0]).is_some_and(fits) {
            struck.extend(run);
        }
    }
    indices.retain(|index| !struck.contains(index));
}
