//! Finding a text again as one types: each word of the query must begin a word of the text, whatever its case,
//! accents and Chinese script. Unlike the terms that passages are ranked by, no word is stemmed or too common to count.

use std::collections::HashSet;

use footnote_protocol::Span;

use crate::terms::{is_han, simplified, without_accents, words};

/// A pasted paragraph is matched by its opening.
const QUERY_WORDS: usize = 32;
/// Longer runs are hashes and encoded data.
const WORD_CHARS: usize = 40;

/// The distinct words of the texts, with spaces between them.
pub fn findable_words(texts: &[&str]) -> String {
    let mut written = HashSet::new();
    let mut all = String::new();
    for text in texts {
        each_word(text, |word| {
            if written.insert(word) {
                all += &folded(word);
                all.push(' ');
            }
        });
    }
    all
}

pub struct Lookup {
    pub words: Vec<String>,
}

impl Lookup {
    pub fn new(query: &str) -> Self {
        let mut all = Vec::new();
        words(query, |word| {
            let word = folded(word);
            if !word.is_empty() && all.len() < QUERY_WORDS && !all.contains(&word) {
                all.push(word);
            }
        });
        Self { words: all }
    }

    /// Where the words are, with those that touch joined, and how many of them are there.
    pub fn find(&self, text: &str) -> (Vec<Span>, usize) {
        let (mut spans, mut found) = (Vec::<Span>::new(), HashSet::new());
        each_word(text, |word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            for wanted in self.words.iter().filter(|wanted| begins(word, wanted)) {
                found.insert(wanted);
                // A pair of Chinese characters is no word, so only what was asked for is marked.
                let end = start + if word.starts_with(is_han) { bytes_matched(word, wanted) } else { word.len() };
                match spans.last_mut().filter(|last| start <= last.end) {
                    Some(last) => last.end = last.end.max(end),
                    None => spans.push(Span { start, end }),
                }
            }
        });
        (spans, found.len())
    }

    /// The matches in the first line that has the most of the words, and how many it has.
    pub fn best_line(&self, text: &str) -> (Vec<Span>, usize) {
        let (mut best, mut offset) = ((Vec::new(), 0), 0);
        for line in text.split_inclusive('\n') {
            let (spans, count) = self.find(line);
            if count > best.1 {
                best = (
                    spans.iter().map(|span| Span { start: offset + span.start, end: offset + span.end }).collect(),
                    count,
                );
            }
            if count == self.words.len() {
                break;
            }
            offset += line.len();
        }
        best
    }
}

/// Each Chinese character begins a word, so that one alone can be found.
fn each_word<'a>(text: &'a str, mut visit: impl FnMut(&'a str)) {
    words(text, |word| {
        visit(word);
        let end = word.as_ptr().addr() - text.as_ptr().addr() + word.len();
        if word.starts_with(is_han)
            && !text[end..].starts_with(is_han)
            && let Some((second, _)) = word.char_indices().nth(1)
        {
            visit(&word[second..]);
        }
    });
}

/// A character's two forms may differ in length, so this is not always the length of `wanted`.
fn bytes_matched(word: &str, wanted: &str) -> usize {
    word.chars().take(wanted.chars().count()).map(char::len_utf8).sum()
}

fn begins(word: &str, wanted: &str) -> bool {
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        word.get(..wanted.len()).is_some_and(|start| start.eq_ignore_ascii_case(wanted))
    } else if word.starts_with(is_han) {
        let mut written = word.chars().map(simplified);
        wanted.chars().all(|c| written.next() == Some(c))
    } else {
        folded(word).starts_with(wanted)
    }
}

fn folded(word: &str) -> String {
    if word.starts_with(is_han) {
        return word.chars().map(simplified).collect();
    }
    without_accents(word).to_lowercase().chars().filter(|c| c.is_alphanumeric()).take(WORD_CHARS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_by_their_beginnings_and_chinese_anywhere() {
        for (query, text, expected) in [
            ("LIGHT the", "The lighthouse, in twilight", vec!["The", "lighthouse"]),
            ("cafe ｇｄｐ", "Café GDP", vec!["Café", "GDP"]),
            ("江大桥", "武汉长江大桥的桥墩", vec!["江大桥"]),
            ("桥", "大桥，桥墩", vec!["桥", "桥"]),
            ("图书馆", "市立圖書館", vec!["圖書館"]),
            ("橋 𫝈", "大桥，㑮人", vec!["桥", "㑮"]),
            ("us u.k.", "The U.S. and the UK", vec!["U.S", "UK"]),
            ("mill wheel", "a mill\nthe wheel of the mill\nmill wheel", vec!["wheel", "mill"]),
            ("\" * ^", "\" * ^", vec![]),
        ] {
            let lookup = Lookup::new(query);
            let found: Vec<_> = lookup.best_line(text).0.iter().map(|span| span.of(text)).collect();
            assert_eq!(found, expected, "{query}");
            let indexed = findable_words(&[text]);
            assert!(
                lookup.words.iter().all(|wanted| indexed.split(' ').any(|word| word.starts_with(wanted))),
                "{query}"
            );
        }
    }

    #[test]
    fn whatever_is_marked_was_indexed_and_the_marks_are_in_order() {
        let mut random = fastrand::Rng::with_seed(4);
        let pieces: Vec<&str> =
            "a|B|mill|é|e\u{301}|İ|ß|Σ|ς|ﬁ|ｇ|½|㍿|ｶ|カ|水|磨|書|书|㑮|𫝈|.|𠀀|7| | |-|\n|😀".split('|').collect();
        let mut marked = 0;
        for _ in 0..5000 {
            let mut some =
                |most| String::from_iter((0..random.usize(1..most)).map(|_| pieces[random.usize(..pieces.len())]));
            let (lookup, text) = (Lookup::new(&some(4)), some(30));
            let indexed = findable_words(&[&text]);
            for wanted in &lookup.words {
                let is_marked = Lookup { words: vec![wanted.clone()] }.find(&text).1 == 1;
                assert_eq!(is_marked, indexed.split(' ').any(|word| word.starts_with(wanted)), "{wanted} in {text:?}");
                marked += usize::from(is_marked);
            }
            for (spans, _) in [lookup.find(&text), lookup.best_line(&text)] {
                assert!(spans.iter().all(|span| text.get(span.start..span.end).is_some_and(|word| !word.is_empty())));
                assert!(spans.windows(2).all(|pair| pair[0].end < pair[1].start), "{text:?}");
            }
        }
        assert!(marked > 500, "{marked}");
    }
}
