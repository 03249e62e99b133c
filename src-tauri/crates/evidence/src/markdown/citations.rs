//! The ways in which models write a citation: `[1]`, `[1, 2]`, `[Source 1]`, `(Sources 1 and 2)`, `【来源：1】`, `[1, p. 3]`.

use std::sync::LazyLock;

use footnote_protocol::SourceId;
use regex::Regex;

/// A word comes before any shorter one that it begins with.
const SOURCE_LABELS: [&str; 8] = ["sources", "source", "citations", "citation", "cite", "来源", "來源", "出处"];
/// In round brackets these are often the writer's own words, as in "(document 2)".
const OTHER_LABELS: [&str; 18] = [
    "references",
    "reference",
    "refs",
    "ref",
    "documents",
    "document",
    "doc",
    "src",
    "web",
    "id",
    "参考资料",
    "參考資料",
    "参考",
    "參考",
    "资料",
    "資料",
    "文献",
    "引用",
];
/// These name a place inside a source, so the numbers after them are no sources.
const PLACES: [&str; 18] = [
    "pages",
    "page",
    "pp",
    "paragraph",
    "para",
    "p",
    "section",
    "sec",
    "§",
    "chapter",
    "ch",
    "table",
    "figure",
    "fig",
    "slides",
    "slide",
    "第",
    "页",
];
const CHINESE_PLACES: [char; 6] = ['页', '頁', '章', '节', '節', '段'];
const COMMAS: [char; 3] = [',', '，', '、'];
const DASHES: [char; 2] = ['-', '–'];
/// Anything longer is a list or a range of values, such as [10-90].
const MOST_SOURCES: usize = 20;
const MOST_NOTE_CHARACTERS: usize = 40;

/// The sources of the citation that `text` begins with, and its length.
pub(super) fn bracketed(text: &str) -> Option<(Vec<SourceId>, usize)> {
    let (sources, rest) = if let Some(inside) = text.strip_prefix("[[") {
        let (sources, rest) = list(inside)?;
        (sources, past_link(rest.strip_prefix("]]")?))
    } else if let Some(inside) = text.strip_prefix('[') {
        let (sources, rest) = list(inside)?;
        (sources, past_link(rest.strip_prefix(']')?))
    } else if let Some(inside) = text.strip_prefix(['【', '［']) {
        let (sources, rest) = list(inside)?;
        (sources, past_note(rest).strip_prefix(['】', '］'])?)
    } else {
        let inside = text.strip_prefix(['(', '（'])?;
        past_any(inside, &SOURCE_LABELS)?;
        let (sources, rest) = list(inside)?;
        (sources, rest.strip_prefix([')', '）'])?)
    };
    Some((sources, text.len() - rest.len()))
}

/// The sources that `text` begins with, and what follows them.
pub(super) fn list(text: &str) -> Option<(Vec<SourceId>, &str)> {
    let is_labelled = past_label(text).is_some();
    let (mut sources, mut rest) = (Vec::new(), text);
    for _ in 0..MOST_SOURCES {
        let (first, after) = number(past_label(rest).unwrap_or(rest))?;
        let (last, after) = past_sign(after, &DASHES).and_then(number).unwrap_or((first, after));
        if last < first || (last - first) as usize >= MOST_SOURCES {
            return None;
        }
        sources.extend(first..=last);
        let after = past_place(after).unwrap_or(after);
        match past_separator(after, is_labelled) {
            Some(next) => rest = next,
            None => return Some((sources, after)),
        }
    }
    None
}

/// From 1 to 999, since [0, 1] and [2024] are no citations.
fn number(text: &str) -> Option<(SourceId, &str)> {
    let text = text.strip_prefix('^').unwrap_or(text);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if digits > 3 || text.starts_with('0') {
        return None;
    }
    Some((text[..digits].parse().ok()?, &text[digits..]))
}

fn past_label(text: &str) -> Option<&str> {
    let rest = past_any(text, &SOURCE_LABELS).or_else(|| past_any(text, &OTHER_LABELS))?;
    let rest = past_sign(rest, &[':', '：', '.', '#', '_']).unwrap_or(rest);
    Some(past_space(rest))
}

/// Past `, p. 3`, `, pp. 3-5, 9` or `，第3页`.
fn past_place(text: &str) -> Option<&str> {
    let text = past_sign(text, &COMMAS).or_else(|| past_sign(text, &[':'])).unwrap_or(past_space(text));
    let word = past_any(text, &PLACES)?;
    let mut rest = past_place_number(past_space(word.strip_prefix('.').unwrap_or(word)))?;
    while let Some(next) = past_sign(rest, &DASHES).or_else(|| past_sign(rest, &COMMAS)).and_then(past_place_number) {
        rest = next;
    }
    Some(past_space(rest).strip_prefix(CHINESE_PLACES).unwrap_or(rest))
}

/// Past `3` or `2.1`.
fn past_place_number(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(|c: char| c.is_ascii_digit())?;
    Some(rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

/// Without a label, "[1 and 2]" may be plain words.
fn past_separator(text: &str, is_labelled: bool) -> Option<&str> {
    let past_mark = past_sign(text, &COMMAS).or_else(|| past_sign(text, &[';', '；']));
    let past_word = past_any(past_mark.unwrap_or(past_space(text)), &["and", "&", "和", "与", "與", "及"]);
    past_word.filter(|_| is_labelled).map(past_space).or(past_mark)
}

/// A model's own address for a source is dropped. References are built from the record.
fn past_link(text: &str) -> &str {
    // A counted repeat here would compile to megabytes. The next link's bracket ends the scan, so it stays linear.
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\(https?://[^\s()]+(?:\([^\s()]*\)[^\s()]*)?\)").expect("valid"));
    if !text.starts_with("(http") {
        return text;
    }
    LINK.find(text).map_or(text, |link| &text[link.end()..])
}

/// Past the `†source` of `【1†source】`.
fn past_note(text: &str) -> &str {
    let Some(note) = text.strip_prefix('†') else { return text };
    let end = note.char_indices().take(MOST_NOTE_CHARACTERS + 1).find(|(_, c)| matches!(c, '】' | '］' | '\n'));
    end.map_or(text, |(end, _)| &note[end..])
}

/// The sign may have a space on either side.
fn past_sign<'a>(text: &'a str, signs: &[char]) -> Option<&'a str> {
    past_space(text).strip_prefix(signs).map(past_space)
}

fn past_space(text: &str) -> &str {
    text.strip_prefix([' ', '\u{a0}', '\u{202f}']).unwrap_or(text)
}

/// Past the first of the words that `text` begins with, in any case.
pub(super) fn past_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    })
}
