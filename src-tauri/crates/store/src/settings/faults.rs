//! Finds the wrong lines of a settings file, and reads the file without them.

use footnote_protocol::settings::Settings;
use serde_json::Value;
use toml_edit::de::{Error, from_str};
use toml_edit::{DocumentMut, Item, Table};

/// A table with more is left out.
const WRONG_LINES: usize = 50;
/// A list or a text is followed back this far, to the line where it began.
const VALUE_LINES: usize = 200;
const LONG_QUOTE: &str = "\"\"\"";
const ODD_SPACES: [char; 2] = ['\u{a0}', '\u{3000}'];

/// Returns the wrong line, counting from 0, and the kind of its fault.
pub fn locate(error: &Error, text: &str) -> (usize, &'static str) {
    let lines: Vec<&str> = text.split('\n').collect();
    let noticed = line_at(text, error.span().unwrap_or_default().start);
    if parses(&lines, "") {
        return (noticed, "value");
    }
    let begun = (0..=noticed).rev().take(VALUE_LINES).find(|&line| parses(&lines[..line], "")).unwrap_or(noticed);
    // A list or a text that is never closed is noticed only on a later line, so its first line is blamed.
    let mut ends = (noticed + 1..=lines.len()).take(VALUE_LINES);
    let is_closed = ends.any(|end| parses(&[&lines[begun..noticed], &lines[noticed + 1..end]].concat(), ""));
    let with_spaces = lines[noticed].replace(ODD_SPACES, " ");
    let is_space = with_spaces != lines[noticed]
        && ["", "]"].iter().any(|end| parses(&[&lines[begun..noticed], &[&with_spaces]].concat(), end));
    (if is_closed || is_space { noticed } else { begun }, if is_space { "space" } else { "syntax" })
}

fn parses(lines: &[&str], ending: &str) -> bool {
    format!("{}\n{ending}", lines.join("\n")).parse::<DocumentMut>().is_ok()
}

/// Counts from 0.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Each table is read by itself, so that the keys under a wrong or repeated header never land in the table before it.
pub fn sound_part(text: &str) -> Settings {
    let mut text = text.replace(ODD_SPACES, " ");
    if let Ok(mut document) = text.parse::<DocumentMut>() {
        unfold(&mut document);
        text = document.to_string();
    }
    let lines: Vec<&str> = text.split('\n').collect();
    let (mut whole, mut start) = (Value::Object(Default::default()), 0);
    let mut is_in_text = false;
    for end in 1..=lines.len() {
        // A line of a long text may look like a header. A text that is never closed hides none.
        if lines[end - 1].matches(LONG_QUOTE).count() % 2 == 1 {
            is_in_text = !is_in_text && lines[end..].iter().take(VALUE_LINES).any(|line| line.contains(LONG_QUOTE));
        }
        if lines.get(end).is_none_or(|next| is_header(next) && !is_in_text) {
            merge(&mut whole, sound_table(&lines[start..end]).unwrap_or_default());
            start = end;
        }
    }
    serde_json::from_value(whole).unwrap_or_default()
}

/// Gives each key of an inline table a line of its own, so that a wrong one is left out alone.
fn unfold(table: &mut Table) {
    for (mut key, item) in table.iter_mut() {
        if let Some(inline) = item.as_inline_table() {
            *item = Item::Table(inline.clone().into_table());
            key.fmt();
        }
        item.as_table_mut().into_iter().for_each(unfold);
    }
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn sound_table(lines: &[&str]) -> Option<Value> {
    let mut lines = lines.to_vec();
    for _ in 0..WRONG_LINES {
        let text = lines.join("\n") + "\n";
        let Err(error) = from_str::<Settings>(&text) else { return from_str(&text).ok() };
        let wrong = locate(&error, &text).0;
        if wrong == 0 && is_header(lines[0]) {
            return None;
        }
        *lines.get_mut(wrong)? = "";
    }
    None
}

/// Of two values for one key, the first stays.
fn merge(whole: &mut Value, more: Value) {
    if let (Value::Object(whole), Value::Object(more)) = (whole, more) {
        for (key, value) in more {
            match whole.get_mut(&key) {
                Some(earlier) => merge(earlier, value),
                None => drop(whole.insert(key, value)),
            }
        }
    }
}
