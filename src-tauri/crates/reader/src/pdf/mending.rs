//! Undoes what typesetting does to words: ligatures, and hyphens at the ends of lines.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

/// These begin compounds far more often than they are a word's first syllable.
const COMPOUNDING: [&str; 12] =
    ["cross", "half", "high", "ill", "large", "long", "low", "non", "real", "self", "so", "well"];
/// And these end words, although they are words too.
const ENDINGS: [&str; 10] = ["able", "age", "ally", "ever", "ful", "ing", "less", "ness", "out", "ship"];

/// Ligatures become their letters. So do the radicals that fonts give for Chinese characters of the same shape.
pub(super) fn plain_letters(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars() {
        match c {
            '\u{fb00}'..='\u{fb06}' | '\u{2e80}'..='\u{2fdf}' | '\u{f900}'..='\u{faff}' => plain.extend(c.nfkc()),
            '\u{2010}' | '\u{2011}' => plain.push('-'),
            // Some fonts give every hyphen as a soft one.
            '\u{ad}' if text.ends_with(c) && (text.len() == c.len_utf8() || text.contains(' ')) => plain.push('-'),
            _ if c.is_whitespace() => plain.push(' '),
            _ if c.is_control() || matches!(c, '\u{ad}' | '\u{fffd}' | '\u{feff}' | '\u{200b}') => {}
            _ => plain.push(c),
        }
    }
    plain
}

/// macOS names TeX's ligature ff as the return sign when it saves a PDF again.
pub(super) fn with_lost_ligatures(line: &str) -> String {
    let mut parts = line.split('↵');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let sign = if text.ends_with(|c: char| c.is_ascii_alphabetic()) { "ff" } else { "↵" };
        text + sign + part
    })
}

/// With its punctuation, and the Japanese that is written without spaces too.
pub(super) fn is_chinese(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

/// The words and compounds that a document has in one piece, in lower case.
#[derive(Default)]
pub(super) struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let (mut known, mut is_cut) = (HashSet::new(), false);
        for line in lines.filter(|line| !line.is_empty()) {
            let words = line.split(|c| !is_in_word(c)).skip(is_cut.into()).filter(|word| !word.ends_with('-'));
            known.extend(words.map(str::to_lowercase));
            is_cut = line.ends_with('-');
        }
        Self(known)
    }

    /// Adds the next line of a paragraph.
    pub fn join(&self, text: &mut String, line: &str) {
        let last = text.rsplit(|c: char| c.is_whitespace() || is_chinese(c)).next().unwrap_or_default();
        let is_address = last.contains("://") || last.starts_with("www.") || last.contains("10.") && last.contains('/');
        let tail = line.split(|c| !is_in_word(c)).next().unwrap_or_default();
        if let Some(stem) = last.strip_suffix('-').filter(|stem| !stem.is_empty()) {
            let head = stem.rsplit(|c| !is_in_word(c)).next().unwrap_or_default();
            if matches!(tail, "and" | "or") && !self.has(&format!("{head}{tail}")) && self.has(head) {
                text.push(' ');
            } else if !is_address && self.is_one_word(head, tail) {
                text.pop();
            }
        } else {
            let is_tied = last.len() > "—".len() && last.ends_with(['–', '—'])
                || is_address && last.ends_with(['/', '_', '=']) && !line.starts_with(char::is_uppercase);
            if !(is_tied || text.ends_with(is_chinese) || line.starts_with(is_chinese)) {
                text.push(' ');
            }
        }
        *text += line;
    }

    /// Whether the hyphen between the two is only there because the line ended.
    fn is_one_word(&self, head: &str, tail: &str) -> bool {
        if head.is_empty() || tail.is_empty() || self.has(&format!("{head}-{tail}")) {
            return false;
        }
        let before = head.rsplit('-').next().unwrap_or(head).to_lowercase();
        let after = tail.split('-').next().unwrap_or(tail);
        let is_ending = ENDINGS.contains(&after) || matches!(after, "er" | "est" | "ly");
        let is_compound = head.contains('-') && (before.len() <= 3 || self.has(&before))
            || tail.contains('-') && (after.len() <= 3 || self.has(after))
            || COMPOUNDING.contains(&before.as_str()) && (before.len() > 3 || self.has(after) || after == "called")
            || before.len() > 2 && after.len() > 2 && self.has(&before) && self.has(after)
            || before.chars().count() == 1
            || head.chars().all(char::is_uppercase)
            || matches!(after, "based" | "like" | "specific" | "related");
        self.has(&format!("{before}{after}")) || (tail.starts_with(char::is_lowercase) && (is_ending || !is_compound))
    }

    fn has(&self, word: &str) -> bool {
        self.0.contains(&word.to_lowercase())
    }
}

fn is_in_word(c: char) -> bool {
    c == '-' || (c.is_alphabetic() && !is_chinese(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hyphen_at_the_end_of_a_line_stays_only_where_it_is_part_of_the_word() {
        let vocabulary =
            Vocabulary::of(["They co-operate on the water wheel, within a framework or frame of work."].into_iter());
        for (line, next, expected) in [
            ("an impor-", "tant mill", "an important mill"),
            ("a well-", "known mill", "a well-known mill"),
            ("we co-", "operate", "we co-operate"),
            ("water-", "wheel", "water-wheel"),
            ("frame-", "work", "framework"),
            ("state-of-", "the-art", "state-of-the-art"),
            ("so-", "lution", "solution"),
            ("Anglo-", "Saxon", "Anglo-Saxon"),
            ("COVID-", "19", "COVID-19"),
            ("water-", "and windmills", "water- and windmills"),
            ("https://mills.example/ti-", "de", "https://mills.example/ti-de"),
            ("磨麦子三", "百斤", "磨麦子三百斤"),
        ] {
            let mut text = line.to_owned();
            vocabulary.join(&mut text, next);
            assert_eq!(text, expected);
        }
    }
}
