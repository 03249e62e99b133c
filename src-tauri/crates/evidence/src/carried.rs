//! What a query would carry out of private text: its figures, names and rare words, or much of one of its sentences.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use tiktoken_rs::o200k_base_singleton;

use crate::terms::{is_han, term, terms, without_accents, words};

/// This many common words from one sentence say what it says. A Chinese pair counts half, since pairs overlap.
const WORDS_OF_A_SENTENCE: f64 = 4.0;
/// So do this many, if the query has little else.
const WORDS_OF_A_SHORT_SENTENCE: f64 = 3.0;
/// Text that was encoded to hide it, as Base64 or hex is, comes out as a word of at least this length.
const ENCODED_CHARS: usize = 16;
const CALENDAR: &str = "january february march april june july august september october november december monday \
    tuesday wednesday thursday friday saturday sunday";

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+(?:[.,]\d+)*").expect("it is a valid pattern"));

pub struct PrivateText<'a> {
    pub texts: &'a [String],
    /// There is also private material that has no text, such as a picture. Any distinctive word may come from it.
    pub has_unread: bool,
}

/// Returns the words and figures of `query` that come from private text, and that are not in what the user `gave`.
pub fn carried_out(query: &str, gave: &str, private: &PrivateText<'_>) -> Vec<String> {
    let (given, mut asked) = (terms(gave).into_iter().collect::<HashSet<_>>(), Vec::<(String, &str)>::new());
    words(query, |word| {
        let is_new = |term: &String| !given.contains(term) && asked.iter().all(|(earlier, _)| earlier != term);
        let found = term(word).filter(is_new).filter(|_| !word.chars().all(char::is_numeric));
        asked.extend(found.map(|term| (term, word)));
    });
    let Met { anywhere, of_one_sentence } = meet(&asked, private.texts);
    let weight = |words: &HashSet<usize>| words.iter().map(|&index| weight_of(asked[index].1)).sum::<f64>();
    let whole: f64 = terms(query).iter().map(|term| weight_of(term)).sum();
    let shared = weight(&of_one_sentence);
    let quotes = shared >= WORDS_OF_A_SENTENCE || shared >= WORDS_OF_A_SHORT_SENTENCE && shared >= whole * 0.75;
    let is_carried = |index: &usize| {
        let word = asked[*index].1;
        quotes && of_one_sentence.contains(index)
            || looks_encoded(word)
            || (anywhere.contains(index) || private.has_unread) && is_distinctive(word, query)
    };
    let carried = (0..asked.len()).filter(is_carried).map(|index| asked[index].1.to_owned());
    carried.chain(figures_carried(query, gave, private)).collect()
}

fn weight_of(word: &str) -> f64 {
    if word.starts_with(is_han) { 0.5 } else { 1.0 }
}

/// Which of the query's words the private text has, by their positions.
struct Met {
    anywhere: HashSet<usize>,
    /// Those of the sentence that has the most.
    of_one_sentence: HashSet<usize>,
}

fn meet(asked: &[(String, &str)], texts: &[String]) -> Met {
    let mut met = Met { anywhere: HashSet::new(), of_one_sentence: HashSet::new() };
    // A long text repeats its words, and stemming is the slow part.
    let mut known: HashMap<&str, Option<usize>> = HashMap::new();
    let sentences =
        texts.iter().flat_map(|text| text.split(['\n', '。', '；', '！', '？'])).flat_map(|line| line.split(". "));
    for sentence in sentences.take_while(|_| !asked.is_empty()) {
        let mut here = HashSet::new();
        words(sentence, |word| {
            let position = || term(word).and_then(|term| asked.iter().position(|(own, _)| *own == term));
            if !word.bytes().all(|byte| byte.is_ascii_digit()) {
                here.extend(*known.entry(word).or_insert_with(position));
            }
        });
        met.anywhere.extend(&here);
        if here.len() > met.of_one_sentence.len() {
            met.of_one_sentence = here;
        }
    }
    met
}

fn looks_encoded(word: &str) -> bool {
    word.len() >= ENCODED_CHARS && word.is_ascii() && word[1..].contains(|c: char| !c.is_ascii_lowercase())
}

/// A tokenizer's vocabulary lists the common words of both languages, the most common first.
fn is_distinctive(word: &str, query: &str) -> bool {
    let tokens = |text: &str| o200k_base_singleton().encode_ordinary(text);
    let plain = without_accents(&word.to_lowercase());
    if plain.starts_with(is_han) {
        return is_rare_pair(&plain, &without_accents(query), &|text| tokens(text).len() == 1);
    }
    if plain.len() < 3 || CALENDAR.split_whitespace().any(|name| name == plain) {
        return false;
    }
    let rank =
        |word: &str| Some(tokens(&format!(" {word}"))).filter(|tokens| tokens.len() == 1).map(|tokens| tokens[0]);
    let mut letters = plain.chars();
    let as_name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    // A name is a word that is more often written with a capital.
    rank(&plain).is_none_or(|own| rank(&as_name).is_some_and(|name| name < own))
}

/// Most pairs of characters only straddle two words. So a pair is rare if neither of them is in a common word there.
fn is_rare_pair(pair: &str, query: &str, is_common: &dyn Fn(&str) -> bool) -> bool {
    let characters: Vec<char> = query.chars().collect();
    let is_in_word = |at: usize| {
        let two = |start: usize| characters.get(start..start + 2).filter(|two| two.iter().all(|&c| is_han(c)));
        "的了是在和与有为于".contains(characters[at])
            || (at.saturating_sub(1)..=at).filter_map(two).any(|two| is_common(&String::from_iter(two)))
    };
    let mut places = (1..characters.len()).filter(|&at| pair.chars().eq([characters[at - 1], characters[at]]));
    places.any(|at| !is_in_word(at - 1) && !is_in_word(at))
}

/// 4,417,000 and 4.417 million are the same figure. Years and numbers under 100 are everywhere.
fn figures_carried(query: &str, gave: &str, private: &PrivateText<'_>) -> Vec<String> {
    fn key(number: &str) -> Option<String> {
        let digits = number.replace([',', '.'], "");
        let is_year = number.len() == 4 && (number.starts_with("19") || number.starts_with("20")) && digits == number;
        let significant = digits.trim_matches('0');
        let key = if significant.len() >= 3 { significant.into() } else { number.replace(',', "") };
        (key.len() >= 3 && !is_year && !["100", "1000"].contains(&&*key)).then_some(key)
    }
    fn keys(text: &str) -> impl Iterator<Item = String> {
        // In a row of a CSV file, commas stand between numbers.
        let numbers = NUMBER.find_iter(text).map(|found| found.as_str());
        numbers.flat_map(|number| [number].into_iter().chain(number.split(','))).filter_map(key)
    }
    let (query, given) = (without_accents(query), keys(&without_accents(gave)).collect::<HashSet<_>>());
    let figures = NUMBER.find_iter(&query).filter_map(|found| Some((key(found.as_str())?, found.as_str())));
    let figures: Vec<_> = figures.filter(|(key, _)| !given.contains(key)).collect();
    let all = private.texts.iter().take_while(|_| !figures.is_empty()).flat_map(|text| keys(text));
    let found: HashSet<String> = all.filter(|key| figures.iter().any(|(own, _)| own == key)).collect();
    figures
        .iter()
        .filter(|(key, _)| private.has_unread || found.contains(key))
        .map(|(_, as_written)| (*as_written).into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MEMO: &str = "Project Bluefinch, 2024. The market for flour is growing. We offer $4,417,000 for Thorrington.
        The board will close the factory and dismiss half of the staff. Her salary is 85,000, and the code is sluice4417.
        蓝雀计划由欧阳澄负责，市场规模正在增长。";

    fn carried(query: &str, gave: &str) -> Vec<String> {
        carried_out(query, gave, &PrivateText { texts: &[MEMO.into()], has_unread: false })
    }

    #[test]
    fn names_codes_figures_and_sentences_are_carried() {
        for (query, expected) in [
            ("BLUEFINCH flour market", &["BLUEFINCH"][..]),
            ("weather in thorrington", &["thorrington"]),
            ("4.417 million dollars in euros", &["4.417"]),
            ("85000 * 0.3", &["85000"]),
            ("sluice4417", &["sluice4417", "4417"]),
            ("dismiss staff, close factory", &["dismiss", "staff", "close", "factory"]),
            ("Qmx1ZWZpbmNoIG9mZmVy", &["Qmx1ZWZpbmNoIG9mZmVy"]),
            ("藍雀 市場規模", &["藍雀"]),
        ] {
            assert_eq!(carried(query, "What is in the memo?"), expected, "{query}");
        }
    }

    #[test]
    fn common_words_and_the_user_s_own_are_not() {
        for query in ["flour market growth 2024", "average factory salary in Peru", "面粉市场规模增长", "1234 / 7"]
        {
            assert_eq!(carried(query, ""), [""; 0], "{query}");
        }
        assert_eq!(carried("Thorrington 4417000", "Is $4,417,000 fair for thorrington?"), [""; 0]);
    }

    #[test]
    fn with_a_picture_any_name_may_be_private() {
        let private = PrivateText { texts: &[], has_unread: true };
        assert_eq!(carried_out("Thorrington flour prices", "", &private), ["Thorrington"]);
    }
}
