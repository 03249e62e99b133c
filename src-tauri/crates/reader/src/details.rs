//! Titles, authors and DOIs, without what programs fill in when nobody has.

use std::sync::LazyLock;

use footnote_protocol::one_line;
use regex::Regex;

pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

pub(crate) fn title(field: &str) -> Option<String> {
    static STAND_IN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)^(untitled( document)?|unknown|title|(word )?document|(powerpoint )?presentation|slide|无标题|幻灯片",
            r"|(powerpoint )?演示文稿|about:blank)[ -]?[0-9]*$|^microsoft (word|powerpoint) - |^(doi|pii):",
            r"|\.(docx?|pptx?|xlsx?|pdf|dvi|tex|indd|qxd|rtf|odt|html?|txt|e?ps)$",
        ))
    });
    legible(field).filter(|title| !STAND_IN.is_match(title))
}

pub(crate) fn author(field: &str) -> Option<String> {
    const STAND_INS: [&str; 12] = [
        "admin",
        "administrator",
        "anonymous",
        "author",
        "microsoft office user",
        "openpyxl",
        "owner",
        "python-docx",
        "unknown",
        "user",
        "windows user",
        "微软用户",
    ];
    legible(field).filter(|author| !STAND_INS.contains(&author.to_lowercase().as_str()))
}

/// The first in `text`.
pub(crate) fn doi(text: &str) -> Option<String> {
    static DOI: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^0-9.])(10\.[0-9]{4,9}/[-._;()/:A-Za-z0-9]+)"));
    let found = DOI.captures(text)?.get(1)?.as_str().trim_end_matches(['.', ';', ':']);
    let is_in_brackets = found.matches(')').count() > found.matches('(').count();
    Some(if is_in_brackets { found.trim_end_matches([')', '.']) } else { found }.into())
}

/// Encrypted fields come as noise.
fn legible(field: &str) -> Option<String> {
    let field = one_line(field);
    (!field.is_empty() && !field.contains(|c: char| c.is_control() || c == '\u{fffd}')).then_some(field)
}
