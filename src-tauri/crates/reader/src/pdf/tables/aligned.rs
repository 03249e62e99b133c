//! Finds the runs of lines whose text stands in columns, where no rules frame them.

use hayro::kurbo::Rect;

use super::phrases::{Phrase, TextLine, is_amount, is_caption, is_long, is_value};
use super::prose::{bounds_of, take_paragraphs};
use crate::pdf::rules::{Rules, between};

/// A table's lines are at most this many ems apart.
const WIDEST_STEP: f64 = 3.2;
/// So many lines with one phrase may come between two rows, as a section's title or a label that wraps.
const MOST_LONE_LINES: usize = 4;

pub(super) fn runs(mut lines: Vec<TextLine>, rules: &Rules) -> Vec<Vec<TextLine>> {
    let paragraphs = take_paragraphs(&mut lines);
    for line in &mut lines {
        line.retain(|phrase| !is_between_paragraphs(phrase, &paragraphs));
    }
    lines.retain(|line| !line.is_empty());
    let is_row = |line: &TextLine| line.len() > 1 && !is_caption(&line[0].text);
    let (mut found, mut free) = (Vec::new(), 0);
    while let Some(first) = (free..lines.len()).find(|&at| is_row(&lines[at])) {
        let mut last = first;
        for next in first + 1..lines.len() {
            let rows = &lines[first..=last];
            if next > last + MOST_LONE_LINES + 1
                || !are_near(&lines[next - 1], &lines[next], &paragraphs, rules)
                || ends_table(&lines[next], rows)
            {
                break;
            } else if is_row(&lines[next]) {
                last = next;
            }
        }
        let rows = &lines[first..=last];
        let above = (free..first).rev().take_while(|&at| {
            are_near(&lines[at], &lines[at + 1], &paragraphs, rules)
                && is_over_columns(&lines[at], &lines[at + 1], rows, rules)
        });
        let below = (last + 1..lines.len()).take_while(|&at| ends_cell(&lines[at], &lines[at - 1], rows, rules));
        let (start, end) = (above.last().unwrap_or(first), below.last().unwrap_or(last) + 1);
        found.push(lines[start..end].to_vec());
        free = end;
    }
    found
}

/// A heading in the next column of the page is no part of the table beside it.
fn is_between_paragraphs(phrase: &Phrase, paragraphs: &[Rect]) -> bool {
    let (centre, reach) = (phrase.centre(), 3.5 * phrase.size);
    let column =
        || paragraphs.iter().filter(|it| it.x0 - phrase.size < phrase.left && phrase.right < it.x1 + phrase.size);
    column().any(|it| (it.y0..it.y1 + reach).contains(&centre.y))
        && column().any(|it| (it.y0 - reach..it.y1).contains(&centre.y))
}

fn are_near(above: &TextLine, below: &TextLine, paragraphs: &[Rect], rules: &Rules) -> bool {
    let (top, bottom, both) = (above[0].baseline, below[0].baseline, bounds_of(above.iter().chain(below)));
    let divides = |it: &Rect| it.y0 > top && it.y1 < bottom && it.x0 < both.x1 && it.x1 > both.x0;
    // There is more room around the rule under a header.
    let is_ruled =
        between(&rules.across, top, bottom).iter().filter(|rule| rule.covers(both.x0) && rule.covers(both.x1)).count()
            == 1;
    let is_under_header = is_ruled && above.len() > 2 && !above.iter().any(|phrase| is_amount(&phrase.text));
    bottom - top < WIDEST_STEP * if is_under_header { 1.5 } else { 1.0 } * above[0].size.max(below[0].size)
        && !paragraphs.iter().any(divides)
}

/// Returns where the second column begins, going by the latest rows.
fn second_column(rows: &[TextLine]) -> f64 {
    let mut starts: Vec<f64> = rows.iter().rev().take(20).filter_map(|row| Some(row.get(1)?.left)).collect();
    starts.sort_by(f64::total_cmp);
    starts.get(starts.len() / 2).copied().unwrap_or(f64::MAX)
}

fn ends_table(line: &TextLine, rows: &[TextLine]) -> bool {
    let (first, margin) = (&line[0], rows[rows.len() - 1][0].right);
    let is_across = is_long(first) && first.left < margin && first.right > second_column(rows) + first.size;
    is_caption(&first.text) || is_across && !line[1..].iter().any(|phrase| is_value(&phrase.text))
}

/// Whether a line above the first row is a header over some of the columns.
fn is_over_columns(line: &TextLine, next: &TextLine, rows: &[TextLine], rules: &Rules) -> bool {
    let (phrase, table) = (&line[0], bounds_of(rows.iter().flatten()));
    let labels_end =
        rows.iter().filter(|row| row[0].left < table.x0 + phrase.size).map(|row| row[0].right).fold(table.x0, f64::max);
    let is_cut_off = between(&rules.across, phrase.baseline, next[0].baseline)
        .iter()
        .any(|rule| rule.covers(table.x0) && rule.covers(table.x1));
    line.len() == 1
        && !is_caption(&phrase.text)
        && !is_cut_off
        && next[0].baseline - phrase.baseline < 2.2 * phrase.size
        && phrase.size < 1.15 * next[0].size
        && phrase.left > labels_end.min(second_column(rows) - 2.0 * phrase.size)
        && phrase.right < table.x1 + 2.0 * phrase.size
}

/// Whether a line below the last row is the rest of one of its cells.
fn ends_cell(line: &TextLine, above: &TextLine, rows: &[TextLine], rules: &Rules) -> bool {
    let phrase = &line[0];
    line.len() == 1
        && phrase.text.starts_with(char::is_lowercase)
        && phrase.baseline - above[0].baseline < 1.4 * phrase.size
        && between(&rules.across, above[0].baseline, phrase.baseline).iter().all(|rule| !rule.covers(phrase.left))
        && !ends_table(line, rows)
}
