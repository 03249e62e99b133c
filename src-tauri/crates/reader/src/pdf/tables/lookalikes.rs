//! Tells a table from other text that stands in columns: a list, a page of contents, prose, or the labels of a chart.

use std::sync::LazyLock;

use hayro::kurbo::Rect;
use regex::Regex;

use super::cells::FoundCell;
use super::phrases::{is_long, is_value, runs_on};
use crate::details::pattern;
use crate::pdf::rules::{Rule, Rules, between};

pub(super) fn is_table(rows: &[Vec<FoundCell>], bounds: Rect, rules: &Rules, is_framed: bool) -> bool {
    let width = rows[0].len();
    let filled = |row: &Vec<FoundCell>| row.iter().filter(|cell| !cell.phrases.is_empty()).count();
    let (cells, full_rows) =
        (rows.iter().map(filled).sum::<usize>(), rows.iter().filter(|row| filled(row) > 1).count());
    let curves = rules.curves.iter().filter(|point| bounds.contains(**point)).count();
    if width < 2 || full_rows < 2 || curves > 8 + cells / 2 || cells * 3 < full_rows * width {
        return false;
    }
    let column =
        |at: usize| rows.iter().filter_map(|row| Some(row[at].phrases.first()?.text.as_str())).collect::<Vec<_>>();
    if width.is_multiple_of(2) && (0..width).step_by(2).all(|at| are_labels_of_form(&column(at))) {
        return false;
    } else if is_framed {
        // The grid of a chart has its labels along two sides only.
        return filled(&rows[0]) * 2 >= width || cells * 2 > rows.len() * width;
    }
    let has_values = |at: usize| {
        let values = column(at).into_iter().filter(|text| is_value(text)).count();
        values >= 2 && values * 2 >= column(at).len()
    };
    let is_across = |rule: &&Rule| rule.covers(bounds.x0) && rule.covers(bounds.x1);
    let rule_count = between(&rules.across, bounds.y0 - 12.0, bounds.y1 + 12.0).iter().filter(is_across).count();
    let is_ruled = rule_count >= 2;
    let is_prose = |cell: &&FoundCell| {
        cell.phrases
            .iter()
            .any(|phrase| is_long(phrase) || phrase.ems() > 6.0 && phrase.text.contains(' ') && runs_on(&phrase.text))
    };
    // One column may explain the others in sentences.
    let in_column = |at: usize| rows.iter().map(|row| &row[at]).filter(is_prose).count();
    let excused = if width > 2 { in_column(width - 1) } else { 0 };
    let has_little_prose = ((0..width).map(in_column).sum::<usize>() - excused) * 6 < cells;
    let is_ruled_text = rule_count >= 3 || is_ruled && has_little_prose;
    let has_figures = (1..width).any(has_values);
    let is_well_filled = full_rows * 2 > rows.len() && cells * 2 > full_rows * width;
    match width {
        _ if !is_ruled && (!is_well_filled || width <= 4 && is_contents(&column(width - 1), &column(width - 2))) => {
            false
        }
        2 => full_rows >= 3 && !is_list(&column(0)) && (has_figures || is_ruled_text),
        _ if has_figures => full_rows >= 3 || is_ruled || (1..width).all(has_values),
        _ => full_rows >= 3 && (is_ruled_text || has_little_prose && cells * 5 >= rows.len() * width * 4),
    }
}

/// A form has no header, so its first answer would be taken for the name of all the others.
fn are_labels_of_form(texts: &[&str]) -> bool {
    texts.iter().filter(|text| text.ends_with([':', '：'])).count() * 5 >= texts.len().max(1) * 4
}

fn is_list(labels: &[&str]) -> bool {
    static MARKER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:[\[(]?(?:[0-9]{1,2}(?:\.[0-9]+)*|[0-9]{3}\]|[a-zA-Z]|[ivx]+)[.)\]]?|\W)$"));
    labels.iter().all(|label| MARKER.is_match(label))
}

/// A page of contents has titles, and then whole numbers that never fall.
fn is_contents(last: &[&str], titles: &[&str]) -> bool {
    let pages: Vec<u16> = last.iter().filter_map(|text| text.parse().ok()).filter(|&page| page < 1000).collect();
    let is_all_pages = pages.len() == last.len() || pages.len() >= 8 && pages.len() * 5 >= last.len() * 4;
    is_all_pages && pages.is_sorted() && !titles.iter().any(|title| is_value(title))
}
