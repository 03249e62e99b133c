//! Lines to paragraphs, so that sentences are whole.

use std::sync::LazyLock;

use regex::Regex;

use super::lines::Line;
use super::mending::{Vocabulary, is_chinese};
use crate::details::pattern;

/// A shorter line is a label or a cell, even if none near it is longer.
const SHORTEST_WRAPPED_EMS: f64 = 11.0;
/// The step from line to line in double-spaced text.
const WIDEST_LEADING_EMS: f64 = 2.6;
const NEIGHBOURS: usize = 4;

pub(super) fn from_lines(lines: &[Line], vocabulary: &Vocabulary) -> String {
    let mut text = lines.first().map(|line| line.text.clone()).unwrap_or_default();
    for (at, (line, next)) in lines.iter().zip(lines.iter().skip(1)).enumerate() {
        let near = &lines[at.saturating_sub(NEIGHBOURS)..lines.len().min(at + 1 + NEIGHBOURS)];
        if wraps(line, next, near) || wraps_in_chinese_cell(line, next, near) {
            vocabulary.join(&mut text, &next.text);
            continue;
        }
        let is_close = (0.0..1.6 * line.size).contains(&(next.baseline - line.baseline)) && is_same_size(line, next);
        let is_table = line.between_cells.is_some() && next.between_cells.is_some();
        text += if is_table || (is_close && !ends_sentence(&line.text)) { "\n" } else { "\n\n" };
        text += &next.text;
    }
    text
}

/// Whether `line` ends only because there was no room for more.
fn wraps(line: &Line, next: &Line, near: &[Line]) -> bool {
    let (em, step) = (line.size, next.baseline - line.baseline);
    // In a table's row, only the last cell can go on.
    let left = line.between_cells.as_ref().map_or(line.left, |gap| gap.end);
    let is_hyphenated = line.text.ends_with(['-', '/']) && next.text.starts_with(char::is_lowercase);
    let is_long = line.right - left >= SHORTEST_WRAPPED_EMS * em;
    if !is_same_size(line, next) || !(is_long || is_hyphenated) || begins_item(&next.text, &line.text) {
        return false;
    }
    let column = near.iter().filter(|other| is_same_size(line, other) && (other.left - left).abs() < 4.0 * em);
    let margin = column.map(|other| other.between_cells.as_ref().map_or(other.right, |gap| gap.start));
    let room = margin.fold(line.right, f64::max) - line.right;
    let first_word = next.text.chars().take_while(|&c| c != ' ' && !is_chinese(c)).count();
    let is_full = room < (0.6 * first_word as f64 + 2.0) * em;
    let is_unfinished = !ends_sentence(&line.text);
    let goes_on = is_unfinished && next.text.starts_with(char::is_lowercase);

    if step <= 0.0 {
        let is_next_column = next.left >= line.right && next.between_cells.is_none();
        return is_next_column && (goes_on || (is_full && is_unfinished && next.ems() >= SHORTEST_WRAPPED_EMS));
    }
    // Chinese type stands further apart than the Latin of its size.
    let is_in_chinese = line.text.ends_with(is_chinese) && next.text.starts_with(is_chinese);
    let is_alike = |other: &Line| is_same_size(line, other) && (!is_in_chinese || other.text.contains(is_chinese));
    let steps = near.windows(2).filter(|pair| pair.iter().all(is_alike));
    let leading =
        steps.map(|pair| pair[1].baseline - pair[0].baseline).filter(|&it| it > 0.9 * em).fold(step, f64::min);
    // Short lines that stand far apart are headings.
    let widest = if goes_on || line.ems() > 2.0 * SHORTEST_WRAPPED_EMS { WIDEST_LEADING_EMS } else { 1.65 };
    let is_next_line = step < widest * em && (goes_on || step < 1.2 * leading);
    let is_under = next.left < line.right && (line.between_cells.is_none() || next.left > left - em);
    let is_indented = next.left > left + 0.7 * em;
    let is_row = next.between_cells.is_some() && !goes_on && !line.text.ends_with(is_chinese);
    is_next_line
        && is_under
        && !is_row
        && (is_hyphenated || (is_full && (is_unfinished || !is_indented)) || (goes_on && room < 8.0 * em))
}

/// A narrow cell breaks Chinese in the middle of a word. The cells beside it tell it from a list.
fn wraps_in_chinese_cell(line: &Line, next: &Line, near: &[Line]) -> bool {
    let (em, step) = (line.size, next.baseline - line.baseline);
    let is_beside = |other: &Line| {
        (other.left >= line.right || other.right <= line.left)
            && (line.baseline - 0.6 * step..next.baseline + 0.6 * step).contains(&other.baseline)
    };
    (line.text.ends_with(is_chinese) || next.text.starts_with(is_chinese))
        && !ends_sentence(&line.text)
        && line.between_cells.is_none()
        && (0.0..2.0 * em).contains(&step)
        && next.left > line.left - em
        && next.right < line.right + em
        && near.iter().any(is_beside)
}

/// For text that comes without positions, where only its length tells that a line was full.
pub(super) fn from_plain(page: &str, vocabulary: &Vocabulary) -> String {
    let width = |line: &str| line.chars().map(|c| if is_chinese(c) { 2 } else { 1 }).sum::<usize>();
    let lines: Vec<_> = page.lines().map(without_stray_spaces).collect();
    let (mut text, mut previous, mut is_after_blank) = (String::new(), "", false);
    for (at, line) in lines.iter().enumerate() {
        if line.is_empty() {
            is_after_blank = true;
            continue;
        }
        let near = &lines[at.saturating_sub(NEIGHBOURS)..lines.len().min(at + NEIGHBOURS)];
        let longest = near.iter().map(|line| width(line)).max().unwrap_or(0);
        let is_full = width(previous) >= 24 && width(previous) * 5 >= longest * 4 && !begins_item(line, previous);
        let is_chinese_prose = previous.contains(['，', '、', '。', ',']) && line.starts_with(is_chinese);
        let is_unfinished = !ends_sentence(previous);
        let goes_on = is_unfinished && line.starts_with(char::is_lowercase);
        if text.is_empty() {
            text += line;
        } else if (is_full && (goes_on || (is_unfinished && is_chinese_prose)))
            || (!is_after_blank && (goes_on || (is_full && !line.starts_with(is_chinese))))
        {
            vocabulary.join(&mut text, line);
        } else {
            text += if is_after_blank { "\n\n" } else { "\n" };
            text += line;
        }
        (previous, is_after_blank) = (line, false);
    }
    text
}

/// Tesseract sets Chinese characters apart as if they were words.
fn without_stray_spaces(line: &str) -> String {
    let mut text = String::new();
    for word in line.split_whitespace() {
        if !(text.is_empty() || text.ends_with(is_chinese) && word.starts_with(is_chinese)) {
            text.push(' ');
        }
        text += word;
    }
    text
}

/// Most of a line may be in small capitals.
fn is_same_size(a: &Line, b: &Line) -> bool {
    (a.size - b.size).abs() < 0.08 * a.size || (a.largest_size - b.largest_size).abs() < 0.02 * a.size
}

pub(super) fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '\'', '”', '’', ')', '）', '」'])
        .ends_with(['.', '!', '?', ':', '。', '！', '？', '：'])
}

/// A number can also be the end of the sentence that the line `before` left open.
fn begins_item(text: &str, before: &str) -> bool {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(?:\[[0-9]{1,3}\] |\(?(?:[0-9]{1,2}|[a-z])[.)] |（?[0-9一二三四五六七八九十]{1,3}[、）])")
    });
    text.starts_with(['•', '◦', '▪', '●', '■', '□', '\u{f0b7}'])
        || text.starts_with("- ")
        || (NUMBER.is_match(text)
            && (ends_sentence(before) || before.ends_with([';', '；']) || NUMBER.is_match(before)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_prose_is_rejoined_and_headings_are_not() {
        let page = "\n青溪水磨保护工程二〇二四年度情况报告全文及其附件\n\n概况\n水磨 位 于云岭县，始建于清代，每天可以磨麦子三\n\n百斤。\nA   b\nC\n";
        let expected = "青溪水磨保护工程二〇二四年度情况报告全文及其附件\n\n概况\n水磨位于云岭县，始建于清代，每天可以磨麦子三百斤。\nA b\nC";
        assert_eq!(from_plain(page, &Vocabulary::default()), expected);
    }
}
