//! Finds the line numbers in the margin of a manuscript.

use std::collections::HashSet;

use super::glyphs::Glyph;
use super::lines::{Line, pieces};

const FEWEST_NUMBERED_LINES: usize = 4;

/// Takes the glyphs of a manuscript's line numbers out of `indices`.
pub(super) fn take_line_numbers(glyphs: &[Glyph], indices: &mut Vec<usize>) {
    let is_number = |piece: &Line| piece.text.len() <= 4 && piece.text.parse::<u16>().is_ok();
    let (numbers, mut text): (Vec<Line>, Vec<Line>) = pieces(glyphs, indices).into_iter().partition(is_number);
    text.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let body = || text.iter().filter(|piece| piece.ems() > 15.0);
    let (left, right) =
        (body().map(|line| line.left).fold(f64::MAX, f64::min), body().map(|line| line.right).fold(f64::MIN, f64::max));
    let (before, rest): (Vec<Line>, Vec<Line>) = numbers.into_iter().partition(|number| number.right < left);
    let after = rest.into_iter().filter(|number| number.left > right).collect();
    for mut column in [before, after] {
        column.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
        if counts_lines(&column, &text) {
            let taken: HashSet<usize> = column.into_iter().flat_map(|number| number.glyphs).collect();
            indices.retain(|index| !taken.contains(index));
        }
    }
}

/// A list or a table is numbered too, but its numbers do not stand beside the middle of a sentence.
fn counts_lines(numbers: &[Line], text: &[Line]) -> bool {
    let values: Vec<i32> = numbers.iter().filter_map(|number| number.text.parse().ok()).collect();
    let is_counting = |step: i32| {
        values.windows(2).filter(|pair| pair[1] - pair[0] == step).count() * 10 >= values.len().saturating_sub(1) * 9
    };
    let margin = text.iter().map(|line| line.right).fold(f64::MIN, f64::max);
    let ends_clause = |text: &str| [".", "。", ";", "；", "; and", "; or"].iter().any(|end| text.ends_with(end));
    let is_full = |line: &Line| line.ems() > 25.0 && line.right > margin - 7.0 * line.size && !ends_clause(&line.text);
    let goes_on = |number: &&Line| {
        let level = text.partition_point(|line| line.baseline < number.baseline - 0.5 * number.size);
        let is_lone = text.get(level + 1).is_none_or(|next| !next.is_level_with(number));
        let is_wrapped = level.checked_sub(1).is_some_and(|above| is_full(&text[above]));
        is_lone
            && is_wrapped
            && text
                .get(level)
                .is_some_and(|line| line.is_level_with(number) && !line.text.starts_with(char::is_uppercase))
    };
    numbers.len() >= FEWEST_NUMBERED_LINES
        && [1, 5].into_iter().any(is_counting)
        && numbers.iter().filter(goes_on).count() * 3 >= numbers.len()
}
