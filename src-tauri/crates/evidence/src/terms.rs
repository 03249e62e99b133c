//! The words that texts are matched by: stems for English, and overlapping pairs of characters for Chinese, which
//! needs no dictionary and finds names that a dictionary lacks. Traditional characters count as simplified ones.

use std::collections::HashSet;
use std::sync::LazyLock;

use footnote_protocol::Span;
pub use footnote_protocol::is_han;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(crate) use crate::scripts::simplified;

const STOP_WORDS: &str = "a about after all also am an and any are as at be because been being but by can could did do \
    does for from had has have he her here him his how i if in into is it its many may me might much my of on or our s \
    she should so some such than that the their them then there these they this those to us was we were what when where \
    which while who whom whose why will with would you your \
    什么 哪里 哪个 哪些 多少 怎么 怎样 如何 为什 是什 是谁 是哪 是多 的是 请问";
/// Stop words that are names when they are written in capitals or with dots.
const ALSO_NAMES: [&str; 3] = ["us", "who", "it"];

/// A Chinese character carries about as much as a short English word, so characters are weighed against words.
pub fn is_chinese(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).count();
    text.chars().filter(|&c| is_han(c)).count() > words
}

/// Calls `visit` with each run of letters and digits, and each pair of neighbouring Chinese characters. Letters with
/// dots between them, as in "U.S.", are one word.
pub(crate) fn words<'a>(text: &'a str, mut visit: impl FnMut(&'a str)) {
    let mut chars = text.char_indices().peekable();
    let mut after_han = false;
    while let Some((start, c)) = chars.next() {
        let mut end = start + c.len_utf8();
        if is_han(c) {
            match chars.peek() {
                Some(&(_, next)) if is_han(next) => visit(&text[start..end + next.len_utf8()]),
                _ if !after_han => visit(&text[start..end]),
                _ => {}
            }
        } else if c.is_alphanumeric() {
            while let Some((_, next)) = chars.next_if(|&(_, next)| next.is_alphanumeric() && !is_han(next)) {
                end += next.len_utf8();
            }
            if c.is_ascii_alphabetic() && end == start + 1 {
                while starts_with_dotted_letter(&text[end..]) {
                    end += 2;
                    chars.nth(1);
                }
            }
            visit(&text[start..end]);
        }
        after_han = is_han(c);
    }
}

fn starts_with_dotted_letter(text: &str) -> bool {
    let after = text.strip_prefix('.').and_then(|rest| rest.strip_prefix(|c: char| c.is_ascii_alphabetic()));
    after.is_some_and(|after| !after.starts_with(|c: char| c.is_alphanumeric() && !is_han(c)))
}

/// None for a word too common to match by.
pub(crate) fn term(word: &str) -> Option<String> {
    static STOP: LazyLock<HashSet<&str>> = LazyLock::new(|| STOP_WORDS.split_whitespace().collect());
    let mut plain = without_accents(&word.to_lowercase());
    let is_dotted = word.contains('.') && word.split_terminator('.').all(|letter| letter.len() == 1);
    if is_dotted {
        plain.retain(|c| c != '.');
    }
    let is_name = ALSO_NAMES.contains(&&*plain) && (is_dotted || word.chars().all(char::is_uppercase));
    if STOP.contains(&*plain) && !is_name {
        return None;
    }
    Some(if plain.is_ascii() { Stemmer::create(Algorithm::English).stem(&plain).into_owned() } else { plain })
}

/// Ligatures and full-width letters become plain too, and traditional characters simplified.
pub(crate) fn without_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    text.nfkd().filter(|c| !is_combining_mark(*c)).map(simplified).collect()
}

/// Distinct, in order of appearance.
pub fn terms(text: &str) -> Vec<String> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    words(text, |word| found.extend(term(word).filter(|term| seen.insert(term.clone()))));
    found
}

/// Each time that it appears.
pub fn occurrences(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    words(text, |word| found.extend(term(word)));
    found
}

/// Where in `text` the query's words are, with those that touch joined.
pub fn matches(query: &str, text: &str) -> Vec<Span> {
    let (asked, mut found) = (terms(query), Vec::new());
    words(text, |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        found.extend(term(word).filter(|term| asked.contains(term)).map(|_| Span { start, end: start + word.len() }));
    });
    let lone: Vec<char> = asked.iter().filter_map(|term| term.parse().ok()).filter(|&c| is_han(c)).collect();
    for (start, c) in text.char_indices().filter(|&(_, c)| lone.contains(&simplified(c))) {
        found.push(Span { start, end: start + c.len_utf8() });
    }
    found.sort_by_key(|span| span.start);
    found.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    found
}

/// True too for a query with nothing to match by, such as "The Who".
pub fn shares_a_term(query: &str, text: &str) -> bool {
    let (asked, found) = (terms(query), terms(text));
    let text: String = text.chars().map(simplified).collect();
    asked.is_empty() || asked.iter().any(|term| found.contains(term) || !term.is_ascii() && text.contains(term))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_is_stemmed_and_chinese_is_paired() {
        assert_eq!(terms("Who was running the Mills' mill in 1957?"), ["run", "mill", "1957"]);
        assert_eq!(terms("长江大桥，GDP和水"), ["长江", "江大", "大桥", "gdp", "和水"]);
        assert_eq!(terms("水 H2O"), ["水", "h2o"]);
    }

    #[test]
    fn either_script_finds_the_other_and_is_marked_as_it_was_written() {
        for (query, text, expected) in [
            ("图书馆", "市立圖書館很大", "圖書館"),
            ("圖書館", "市立图书馆很大", "图书馆"),
            ("书", "圖書館", "書"),
            ("書", "图书馆", "书"),
            // The simplified form has four bytes, and the traditional one three.
            ("𫝈", "有㑮人", "㑮"),
        ] {
            let marked: Vec<&str> = matches(query, text).iter().map(|span| span.of(text)).collect();
            assert_eq!(marked, [expected]);
            assert!(shares_a_term(query, text), "{query}");
        }
        assert!(terms("什麼").is_empty() && !shares_a_term("图书馆", "博物院"));
    }

    #[test]
    fn capitals_make_a_name_of_a_stop_word_and_dots_make_no_difference() {
        assert_eq!(terms("The US, the WHO and IT"), ["us", "who", "it"]);
        assert!(terms("Who told us? It was who it was. THE END").iter().eq(["told", "end"]));
        assert_eq!(terms("U.S. and U.K.的 u.s.a"), terms("US and UK的 USA"));
        assert_eq!(terms("U.S.Army, x.org, plan B. C.3"), ["us", "armi", "x", "org", "plan", "b", "c", "3"]);
    }

    #[test]
    fn a_question_is_in_the_language_of_most_of_it() {
        assert!(is_chinese("Rust 的 borrow checker 是什么？"));
        assert!(!is_chinese("What does 斤 mean in a market?"));
    }
}
