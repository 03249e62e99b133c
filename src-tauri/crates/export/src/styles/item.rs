//! A work as CSL describes it.

use footnote_evidence::is_chinese;
use footnote_protocol::{Name, Work, WorkKind};
use hayagriva::citationberg::json::Item;
use jiff::civil::Date;
use serde_json::{Value, json};

/// Unicode's bold capitals have no lower case. They stand in for those of "UK", which title case would make "Uk".
const BOLD_A: u32 = 0x1d400;

fn shielded(text: &str) -> String {
    let has_lower_case = text.contains(char::is_lowercase) || !text.contains(' ');
    let before = [' '].into_iter().chain(text.chars());
    let shield = |(letter, before): (char, char)| match letter {
        'A'..='Z' if before.is_ascii_uppercase() && has_lower_case => {
            char::from_u32(BOLD_A + letter as u32 - 'A' as u32)
        }
        _ => Some(letter),
    };
    text.chars().zip(before).filter_map(shield).collect()
}

pub fn unshielded(text: &str) -> String {
    let plain = |letter: char| (letter as u32).checked_sub(BOLD_A).and_then(|place| ('A'..='Z').nth(place as usize));
    text.chars().map(|letter| plain(letter).unwrap_or(letter)).collect()
}

pub fn item_of(key: &str, work: &Work, accessed: Date) -> Option<Item> {
    let kind = match work.kind {
        WorkKind::Article => "article-journal",
        WorkKind::Preprint => "article",
        WorkKind::ConferencePaper => "paper-conference",
        WorkKind::Book => "book",
        WorkKind::Chapter => "chapter",
        WorkKind::Thesis => "thesis",
        WorkKind::Report => "report",
        WorkKind::News => "article-newspaper",
        WorkKind::WebPage => "webpage",
        WorkKind::Dataset => "dataset",
        WorkKind::Other => "document",
    };
    // A DOI is the lasting address, and some styles would print both.
    let url = if work.doi.is_empty() { work.url.as_str() } else { "" };
    let texts = [
        ("id", key),
        ("type", kind),
        ("title", &shielded(&work.title)),
        ("container-title", &shielded(&work.container)),
        ("volume", &work.volume),
        ("issue", &work.issue),
        ("page", &work.pages),
        ("publisher", &work.publisher),
        ("DOI", &work.doi),
        ("URL", url),
        ("language", if is_chinese(&work.title) { "zh" } else { "en" }),
    ];
    let mut item: Value = texts.into_iter().filter(|(_, text)| !text.is_empty()).collect();
    let name = |Name { family, given }: &Name| match given.as_str() {
        "" => json!({ "literal": family }),
        given => json!({ "family": family, "given": given }),
    };
    if !work.authors.is_empty() {
        item["author"] = work.authors.iter().map(name).collect();
    }
    if work.year().is_some() {
        item["issued"] = json!({ "date-parts": [work.date_parts()] });
    }
    if !url.is_empty() {
        item["accessed"] = json!({ "date-parts": [[accessed.year(), accessed.month(), accessed.day()]] });
    }
    serde_json::from_value(item).ok()
}
