//! Data copied from a chat or a README: inside a code fence, or as a pipe table.

use footnote_protocol::Result;

use super::Record;
use crate::limits;

/// Lines that are searched for the start of either.
const LONGEST_LEAD: usize = 30;

pub struct Unfenced<'a> {
    pub data: &'a str,
    pub lines_before: u64,
    /// What stands before and after the fences.
    pub around: Vec<&'a str>,
}

pub fn is_found_in(text: &str) -> bool {
    unfenced(text).lines_before > 0 || header_of_pipe_table(text).is_some()
}

/// The whole text if it has no fence.
pub fn unfenced(text: &str) -> Unfenced<'_> {
    let mut start = 0;
    for (line, number) in lead(text).zip(1..) {
        if let Some(fence) = ["```", "~~~"].into_iter().find(|fence| opens_fence(line, fence)) {
            let rest = &text[start + line.len()..];
            let (data, after) = rest.rsplit_once(&format!("\n{fence}")).unwrap_or((rest, ""));
            let around = vec![&text[..start], after.trim_start_matches(['`', '~'])];
            return Unfenced { data, lines_before: number, around };
        }
        // Past a quotation mark a fence may be part of a cell, and past a separator a row's.
        if line.contains(['"', '\t']) || (line.contains([',', ';', '|']) && !is_sentence(line)) {
            break;
        }
        start += line.len();
    }
    Unfenced { data: text, lines_before: 0, around: Vec::new() }
}

fn lead(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').take(LONGEST_LEAD)
}

fn opens_fence(line: &str, fence: &str) -> bool {
    let language = line.trim().strip_prefix(fence).map(|rest| rest.trim_start_matches(['`', ' ']));
    language.is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

fn is_sentence(line: &str) -> bool {
    line.trim_end().ends_with([':', '：', '.', '。', '!', '！'])
}

/// None unless a header has a rule such as `|---|--:|` below it. Lines without a bar are added to `around`.
pub fn pipe_table<'a>(name: &str, text: &mut Unfenced<'a>) -> Result<Option<Vec<Record>>> {
    let Some(header) = header_of_pipe_table(text.data) else { return Ok(None) };
    let (mut rows, mut width) = (Vec::new(), 0);
    for (index, line) in text.data.lines().enumerate().filter(|&(index, _)| index != header + 1) {
        if line.contains('|') {
            width = width.max(line.matches('|').count().saturating_sub(line.matches("\\|").count() + 1));
            limits::check_shape(name, rows.len() as u64, width, limits::CELLS_IN_MEMORY)?;
            rows.push(row(line, text.lines_before + index as u64 + 1));
        } else if text.around.len() < 2 * LONGEST_LEAD && !line.trim().is_empty() {
            text.around.push(line);
        }
    }
    Ok(Some(rows))
}

/// The number of its line, from 0.
fn header_of_pipe_table(text: &str) -> Option<usize> {
    let header = lead(text).position(|line| line.contains('|'))?;
    let may_be_in_a_cell = lead(text).take(header).any(|line| line.contains('"'));
    (!may_be_in_a_cell && lead(text).nth(header + 1).is_some_and(is_rule)).then_some(header)
}

fn is_rule(line: &str) -> bool {
    let is_drawn = line.trim().chars().all(|c| matches!(c, '|' | '-' | ':' | ' '));
    is_drawn && line.contains('|') && ["--", ":-", "-:"].iter().any(|dashes| line.contains(dashes))
}

fn row(line: &str, number: u64) -> Record {
    let line = line.trim().replace("\\|", "\0");
    let inner = line.strip_prefix('|').unwrap_or(&line);
    let mut record = Record::on_line(number);
    for cell in inner.strip_suffix('|').unwrap_or(inner).split('|').map(str::trim) {
        record.push(&without_markup(cell).replace('\0', "|"), false);
    }
    record
}

/// Returns a cell's value, without emphasis, a link's address or what is struck out. Stars that follow a number stay.
pub fn without_markup(cell: &str) -> String {
    let parts: Vec<&str> = cell.split("~~").collect();
    let standing: String = if parts.len() % 2 == 1 { parts.into_iter().step_by(2).collect() } else { cell.into() };
    let mut plain = standing.trim();
    loop {
        let within = |sign: &str| plain.strip_prefix(sign)?.strip_suffix(sign).filter(|inner| !inner.contains(sign));
        let link = || Some(plain.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?.0);
        let inner = ["***", "**", "__", "*", "_", "`"].into_iter().find_map(within).or_else(link);
        match inner.filter(|inner| inner.contains(char::is_alphanumeric)) {
            Some(inner) => plain = inner.trim(),
            None => return plain.into(),
        }
    }
}
