//! Finds the wrong lines of a settings file, and reads the file without them.

use footnote_protocol::settings::Settings;
use serde_json::Value;
use toml_edit::DocumentMut;
use toml_edit::de::{Error, from_str};

/// A table with more is left out.
const WRONG_LINES: usize = 50;
/// A list or a text is followed back this far, to the line where it began.
const VALUE_LINES: usize = 200;
const ODD_SPACES: [char; 2] = ['\u{a0}', '\u{3000}'];

/// Returns the wrong line, counting from 0, and the kind of its fault.
pub fn locate(error: &Error, text: &str) -> (usize, &'static str) {
    let lines: Vec<&str> = text.split('\n').collect();
    let noticed = line_at(text, error.span().unwrap_or_default().start);
    let is_toml = |lines: &[&str]| (lines.join("\n") + "\n").parse::<DocumentMut>().is_ok();
    if is_toml(&lines) {
        (noticed, "value")
    } else if lines[noticed].contains(ODD_SPACES) {
        (noticed, "space")
    } else {
        // A list or a text that is never closed is noticed only on a later line.
        let begun = (0..=noticed).rev().take(VALUE_LINES).find(|&line| is_toml(&lines[..line]));
        (begun.unwrap_or(noticed), "syntax")
    }
}

/// Counts from 0.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Each table is read by itself, so that the keys under a wrong or repeated header never land in the table before it.
pub fn sound_part(text: &str) -> Settings {
    let text = text.replace(ODD_SPACES, " ");
    let lines: Vec<&str> = text.split('\n').collect();
    let mut whole = Value::Object(Default::default());
    for table in lines.chunk_by(|_, next| !is_header(next)).filter_map(sound_table) {
        merge(&mut whole, table);
    }
    serde_json::from_value(whole).unwrap_or_default()
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn sound_table(lines: &[&str]) -> Option<Value> {
    let mut lines = lines.to_vec();
    for _ in 0..WRONG_LINES {
        let text = lines.join("\n") + "\n";
        let Err(error) = from_str::<Settings>(&text) else { return from_str(&text).ok() };
        let wrong = lines.get_mut(locate(&error, &text).0).filter(|line| !is_header(line))?;
        *wrong = "";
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
