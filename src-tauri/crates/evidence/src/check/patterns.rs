//! Builds the patterns that the rules are written in.

use regex::Regex;

/// Matches any of the alternatives in either list. The English ones match whole words, in any case.
pub(super) fn any_word(english: &str, chinese: &str) -> Regex {
    Regex::new(&format!(r"(?i-u:\b(?:{english})\b)|{chinese}")).expect("valid")
}
