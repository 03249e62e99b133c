//! What a query would carry out of private text: its figures, names and rare words, or much of one of its sentences.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use tiktoken_rs::o200k_base_singleton;

use crate::figures::{Value, figures};
use crate::terms::{is_han, term, terms, without_accents, words};

/// This many common words from one sentence say what it says. A Chinese pair counts half, since pairs overlap.
const WORDS_OF_A_SENTENCE: f64 = 4.0;
/// So do this many, if the query has little else.
const WORDS_OF_A_SHORT_SENTENCE: f64 = 3.0;
/// Text that was encoded to hide it, as Base64 or hex is, comes out as a word of at least this length.
const ENCODED_CHARS: usize = 16;
/// The tokenizer's first this many words have names such as "American" and "John", which any text may have.
const EVERYDAY_RANKS: u32 = 15_000;
const CALENDAR: &str = "january february march april june july august september october november december monday \
    tuesday wednesday thursday friday saturday sunday";

/// A word that the tokenizer ranks after this is as telling as one that it lacks, such as the name of an illness.
const COMMON_RANKS: u32 = 100_000;
/// An id, a card's number or a telephone number has at least this many digits.
const ID_DIGITS: usize = 7;

static DIGIT_GROUPS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\d+(?:\)? ?[ -]?\d+)*").expect("it is a valid pattern"));
static JOINED_WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\p{Ll}{3})([\p{Lu}\d])").expect("it is a valid pattern"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+(?:[.,]\d+)*").expect("it is a valid pattern"));

pub struct PrivateText<'a> {
    pub texts: &'a [String],
    /// There is also private material that has no text, such as a picture. Any distinctive word may come from it.
    pub has_unread: bool,
}

/// Returns the words and figures of `query` that come from private text, and that are not in what the user `gave`.
pub fn carried_out(query: &str, gave: &str, private: &PrivateText<'_>) -> Vec<String> {
    let given: HashSet<String> = terms(&also_apart(gave)).into_iter().collect();
    let mut asked: Vec<(String, &str)> = Vec::new();
    let both = also_apart(query);
    words(&both, |word| {
        let is_new = |term: &String| !given.contains(term) && asked.iter().all(|(earlier, _)| earlier != term);
        let found = term(word).filter(is_new).filter(|_| !word.chars().all(char::is_numeric));
        asked.extend(found.map(|term| (term, word)));
    });
    let Met { spellings, of_one_sentence } = meet(&asked, private.texts);
    let weight = |words: &HashSet<usize>| words.iter().map(|&index| weight_of(asked[index].1)).sum::<f64>();
    let whole: f64 = terms(query).iter().map(|term| weight_of(term)).sum();
    let shared = weight(&of_one_sentence);
    let quotes = shared >= WORDS_OF_A_SENTENCE || shared >= WORDS_OF_A_SHORT_SENTENCE && shared >= whole * 0.75;
    let is_carried = |index: &usize| {
        let word = asked[*index].1;
        quotes && of_one_sentence.contains(index)
            || looks_encoded(word)
            || (private.has_unread || spellings[*index].iter().any(|private| stands_out(private)))
                && is_distinctive(word, query)
    };
    let carried = (0..asked.len()).filter(is_carried).map(|index| asked[index].1.to_owned());
    carried.chain(figures_carried(query, gave, private)).collect()
}

/// A name may be joined to another word, as in "BluefinchCorp".
fn also_apart(text: &str) -> String {
    format!("{text} {}", JOINED_WORDS.replace_all(text, "$1 $2"))
}

fn weight_of(word: &str) -> f64 {
    if word.starts_with(is_han) { 0.5 } else { 1.0 }
}

/// Which of the query's words the private text has, by their positions.
struct Met<'a> {
    /// How it writes each of them.
    spellings: Vec<Vec<&'a str>>,
    /// Those of the sentence that has the most.
    of_one_sentence: HashSet<usize>,
}

fn meet<'a>(asked: &[(String, &str)], texts: &'a [String]) -> Met<'a> {
    let mut met = Met { spellings: vec![Vec::new(); asked.len()], of_one_sentence: HashSet::new() };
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
        if here.len() > met.of_one_sentence.len() {
            met.of_one_sentence = here;
        }
    }
    for (word, position) in known {
        if let Some(position) = position {
            met.spellings[position].push(word);
        }
    }
    met
}

/// "field" in private text does not make "Fielding" private, nor does "park" make "Park".
fn stands_out(private_word: &str) -> bool {
    !private_word.starts_with(char::is_lowercase)
        || rank(&without_accents(private_word)).is_none_or(|own| own > COMMON_RANKS)
}

/// A word's place among the tokenizer's. A rare word has none.
fn rank(word: &str) -> Option<u32> {
    match o200k_base_singleton().encode_ordinary(&format!(" {word}"))[..] {
        [only] => Some(only),
        _ => None,
    }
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
    let mut letters = plain.chars();
    let as_name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    match (rank(&plain), rank(&as_name)) {
        (_, Some(name)) if name < EVERYDAY_RANKS => false,
        // A name is a word that is more often written with a capital.
        (Some(own), name) => own > COMMON_RANKS || name.is_some_and(|name| name < own),
        (None, _) => true,
    }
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
    /// Each comes with how the text writes it.
    fn keys(text: &str) -> impl Iterator<Item = (String, &str)> {
        // In a row of a CSV file, commas stand between numbers.
        let numbers = NUMBER.find_iter(text).map(|found| found.as_str());
        let numbers = numbers.flat_map(|number| [number].into_iter().chain(number.split(',')));
        let joined = DIGIT_GROUPS
            .find_iter(text)
            .map(|found| (found.as_str().replace(|c: char| !c.is_ascii_digit(), ""), found.as_str()));
        let multiplied = figures(text).into_iter().filter_map(|figure| match figure.value {
            Value::Amount(amount) if amount.value >= 10_000.0 => {
                Some((key(&format!("{:.0}", amount.value))?, figure.span.of(text)))
            }
            _ => None,
        });
        let plain = numbers.filter_map(|number| Some((key(number)?, number)));
        plain.chain(joined.filter(|(digits, _)| digits.len() >= ID_DIGITS)).chain(multiplied)
    }
    let (query, gave) = (without_accents(query), without_accents(gave));
    let given: HashSet<String> = keys(&gave).map(|(key, _)| key).collect();
    let asked: Vec<_> = keys(&query).filter(|(key, _)| !given.contains(key)).collect();
    let all = private.texts.iter().take_while(|_| !asked.is_empty()).flat_map(|text| keys(text));
    let found: HashSet<String> =
        all.map(|(key, _)| key).filter(|key| asked.iter().any(|(own, _)| own == key)).collect();
    let mut carried: Vec<String> = Vec::new();
    for (_, written) in asked.into_iter().filter(|(key, _)| private.has_unread || found.contains(key)) {
        if !carried.iter().any(|earlier| earlier.contains(written) || written.contains(earlier.as_str())) {
            carried.push(written.into());
        }
    }
    carried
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
    fn everyday_names_and_words_that_only_share_a_stem_are_not() {
        let private = PrivateText { texts: &["An American walks in the field by the park.".into()], has_unread: false };
        assert_eq!(carried_out("American novels of Fielding", "", &private), [""; 0]);
    }

    #[test]
    fn a_figure_or_a_name_is_known_in_another_spelling() {
        for (private, query) in [
            ("Card 4111 1111 1111 1234", "4111111111111234"),
            ("078-05-1120", "078051120"),
            ("Call 4155550182", "(415) 555-0182"),
            ("We offer 2,500,000", "2.5 million in euros"),
            ("$1.2 million", "1200000 / 3"),
            ("75,000", "tax on $75k"),
            ("Zephyrine", "ZephyrineCorp"),
            ("Zephyrine", "Zephyrine2027"),
            ("The patient has lymphoma", "lymphoma"),
        ] {
            assert!(
                !carried_out(query, "", &PrivateText { texts: &[private.into()], has_unread: false }).is_empty(),
                "{query}"
            );
        }
    }

    #[test]
    fn with_a_picture_any_name_may_be_private() {
        let private = PrivateText { texts: &[], has_unread: true };
        assert_eq!(carried_out("Thorrington flour prices", "", &private), ["Thorrington"]);
    }
}
