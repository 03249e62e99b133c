//! Splits English and Chinese text into sentences.

use footnote_protocol::Span;

use crate::terms::is_han;

/// Stands for a citation in an answer's text. It belongs to the sentence before it, even after the full stop.
pub(crate) const CITATION: char = '\u{2063}';

/// Never the end of a sentence.
const TITLES: [&str; 22] = [
    "mr", "mrs", "ms", "dr", "prof", "st", "mt", "gen", "gov", "sen", "rep", "rev", "lt", "col", "capt", "sgt", "vs",
    "v", "cf", "e.g", "i.e", "approx",
];
/// Not the end of a sentence when a number follows.
const BEFORE_NUMBERS: [&str; 21] = [
    "no", "nos", "fig", "vol", "p", "pp", "c", "ca", "art", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep",
    "sept", "oct", "nov", "dec",
];
/// After "U.S." or "Inc.", only a word that usually opens a sentence shows that one has ended.
const OPENERS: [&str; 14] =
    ["The", "It", "This", "These", "In", "A", "He", "She", "They", "However", "But", "We", "Its", "There"];

/// The sentences of `text`, without the space around them.
pub(crate) fn split(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let (mut start, mut at, mut line_start) = (0, 0, 0);
    while let Some(c) = text[at..].chars().next() {
        let mut next = at + c.len_utf8();
        let ends = match c {
            '\n' => ends_block(&text[std::mem::replace(&mut line_start, next)..at], &text[next..]),
            '。' | '！' | '？' | '.' | '!' | '?' => {
                next = past_closers(text, next);
                !c.is_ascii() || stop_ends_sentence(&text[start..at], c, &text[at + 1..next], &text[next..])
            }
            _ => false,
        };
        if ends {
            spans.extend(trimmed(text, start, next));
            start = next;
        }
        at = next;
    }
    spans.extend(trimmed(text, start, text.len()));
    spans
}

pub(crate) fn trimmed(text: &str, start: usize, end: usize) -> Option<Span> {
    Some(Span { start, end }.trimmed(text)).filter(|span| span.start < span.end)
}

/// Further stops, closing quotes and brackets, citations, and a page's own marks such as `[12]`.
fn past_closers(text: &str, mut at: usize) -> usize {
    loop {
        let rest = &text[at..];
        let after =
            rest.trim_start_matches(['.', '!', '?', '。', '！', '？', '"', '\'', '”', '’', '」', '』', ')', '）']);
        let after = after.trim_start_matches(' ').strip_prefix(CITATION).unwrap_or(after);
        let mark = after.strip_prefix('[').map(|mark| mark.trim_start_matches(|c: char| c.is_ascii_digit()));
        let after = mark.and_then(|mark| mark.strip_prefix(']')).unwrap_or(after);
        if after.len() == rest.len() {
            return at;
        }
        at = text.len() - after.len();
    }
}

/// Whether a line break separates two things, or only wraps a long line.
fn ends_block(line: &str, rest: &str) -> bool {
    let next = rest.trim_start_matches([' ', '\t', '>']);
    let numbered = next.trim_start_matches(|c: char| c.is_ascii_digit());
    let opens_item = next.starts_with(['\n', '#', '|', '•'])
        || ["- ", "* ", "+ "].iter().any(|bullet| next.starts_with(bullet))
        || numbered.len() < next.len() && (numbered.starts_with(". ") || numbered.starts_with([')', '、']));
    let is_wrapped = (50..=130).contains(&line.len()) && !line.starts_with(['#', '|']) && !line.ends_with(CITATION);
    opens_item || !(is_wrapped || next.starts_with(char::is_lowercase))
}

fn stop_ends_sentence(before: &str, stop: char, closers: &str, rest: &str) -> bool {
    let Some(first) = rest.chars().next() else { return true };
    if !first.is_whitespace() {
        return is_han(first) && (stop != '.' || before.ends_with(is_han));
    }
    let next = rest.trim_start();
    if next.starts_with(char::is_lowercase) {
        return false;
    }
    if stop != '.' || closers.contains(CITATION) {
        return true;
    }
    let word = before.rsplit(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or_default();
    let lower = word.to_lowercase();
    let is_initial = word.len() == 1 && word.starts_with(char::is_uppercase) && !before.ends_with(&format!("°{word}"));
    let is_dotted =
        word.contains('.') && word.split('.').all(|part| part.len() <= 2 && part.starts_with(char::is_alphabetic));
    if is_initial
        || is_dotted && !TITLES.contains(&&*lower)
        || ["inc", "co", "ltd", "corp", "jr", "sr", "al"].contains(&&*lower)
    {
        return OPENERS.contains(&next.split([' ', ',']).next().unwrap_or_default());
    }
    let is_list_number = word.len() <= 2 && word.parse::<u8>().is_ok() && before.trim_start() == word;
    !(is_list_number
        || TITLES.contains(&&*lower)
        || BEFORE_NUMBERS.contains(&&*lower) && next.starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks where sentences part, and `^` is a citation.
    #[track_caller]
    fn check(marked: &str) {
        let marked = marked.replace('^', &CITATION.to_string());
        let text = marked.replace('|', "");
        let found: Vec<&str> = split(&text).into_iter().map(|span| span.of(&text)).collect();
        assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
    }

    #[test]
    fn english() {
        check("It rose 3.5%.| Why?| Nobody knows!| See example.org.");
        check("Dr. Li met J. R. Smith of Acme Inc. on Oct. 7.| He said \"No.\"| Then he left.");
        check("The U.S. Senate met, e.g. On Monday.| It is in the U.S.| The end.");
        check("Water boils at 100 °C.| Ice melts.| Lee et al. (2020) agree.");
        check("1. First step.| It ended in 1957.[12]| Later it reopened.");
    }

    #[test]
    fn chinese() {
        check("他说：“好。”|然后走了！|真的吗?|增长了3.5%。");
    }

    #[test]
    fn citations_stay_with_their_sentence() {
        check("One ^.| Two.^^| Three. ^ ^| 四。^|五^。");
    }

    #[test]
    fn wrapped_lines_are_joined_and_other_lines_are_not() {
        check(
            "# Title\n|This line was wrapped by an editor at a fixed width, well before\nLondon is named.\n\n|- one\n|- two",
        );
        check("Name\n|Value");
    }

    #[test]
    fn any_text_is_covered_in_order_with_only_space_left_out() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = ["a", "Dr", ".", " ", "\n", "。", "中", "\"", "[", "1", "]", "?", "é", "\u{2063}", "U.S", "- "];
        for _ in 0..2000 {
            let text: String = (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let kept: String = split(&text).into_iter().map(|span| span.of(&text)).collect();
            assert_eq!(kept.split_whitespace().collect::<String>(), text.split_whitespace().collect::<String>());
        }
    }

    #[test]
    fn sentences_joined_in_any_order_come_apart_again() {
        let mut random = fastrand::Rng::with_seed(6);
        let middles =
            ["3.5%", "Dr. Li", "e.g. oak", "Oct. 7", "example.org", "J. R. Smith", "U.S. Senate", "(so)", "^"];
        let ends = [".", "?", "!", ".\"", ".)", ".^", " ^.", ". ^ ^", ".[12]", "..."];
        for _ in 0..1000 {
            let mut sentence = || {
                let (middle, end) = (random.choice(middles).unwrap(), random.choice(ends).unwrap());
                let space = random.choice([" ", "  ", "\n\n"]).unwrap();
                if random.bool() {
                    format!("Mills had {middle} then{end}|{space}")
                } else {
                    "水磨增长了3.5%。^|".into()
                }
            };
            check(String::from_iter((0..5).map(|_| sentence())).trim_end().trim_end_matches('|'));
        }
    }
}
