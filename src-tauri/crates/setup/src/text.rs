//! Text that goes to the servers that Footnote starts, and comes from them.

use std::error::Error;

use footnote_protocol::{Problem, Result};

const LOG_BYTES: usize = 8192;
const LOG_LINES: usize = 8;
const LOG_LINE_CHARACTERS: usize = 300;

pub fn random_secret() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| Problem::Internal { detail: error.to_string() })?;
    Ok(hex::encode(bytes))
}

/// Keeps only its end.
pub fn append_to_log(log: &mut Vec<u8>, piece: &[u8]) {
    log.extend_from_slice(piece);
    log.drain(..log.len().saturating_sub(LOG_BYTES));
}

/// `what` happened, then as much of the log as fits in a message. A server gives its reason last.
pub fn with_end_of_log(what: &str, log: &str) -> String {
    let lines: Vec<&str> = log.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(LOG_LINES)..].iter().fold(what.to_owned(), |mut message, line| {
        message.push('\n');
        message.extend(line.chars().filter(|character| !character.is_control()).take(LOG_LINE_CHARACTERS));
        message
    })
}

/// Such as "Permission denied". The outer errors only say which layer of a library met it.
pub fn innermost_cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
