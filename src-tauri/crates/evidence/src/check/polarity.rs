//! Finds a sentence that repeats its source but for a "not", or with the direction turned round.

use std::sync::LazyLock;

use regex::Regex;

use super::patterns::any_word;
use crate::terms::{term, terms, words};

/// Pairs of opposites, as patterns. The English ones match whole words.
const OPPOSITES: [(&str, &str); 9] = [
    (
        "ris(?:e|es|en|ing)|rose|increas(?:e|es|ed|ing)|grow(?:s|n|ing|th)?|grew|rais(?:e|es|ed)|climb(?:s|ed)|gain(?:s|ed)|boost(?:s|ed)?|增长|增加|上升|上涨|提高|提升|升高|增多",
        "fall(?:s|en|ing)?|fell|decreas(?:e|es|ed|ing)|declin(?:e|es|ed|ing)|drop(?:s|ped)?|reduc(?:e|es|ed|ing|tion)|lower(?:s|ed)|shr[ai]nks?|下降|减少|下跌|降低|下滑",
    ),
    (
        "higher|highest|more|most|above|greater|高于|多于|最高|最多|超过",
        "lower|lowest|less|least|fewer|below|低于|少于|最低|最少",
    ),
    ("larger|largest|bigger|biggest|大于|最大", "smaller|smallest|小于|最小"),
    ("longer|longest|最长", "shorter|shortest|最短"),
    ("faster|fastest|更快|加快", "slower|slowest|更慢|减慢"),
    ("before|prior to|earlier|之前|以前|早于", "after|later|之后|以后|之後|以後|晚于"),
    ("won|wins|获胜|战胜", "lost|loses|落败|不敌"),
    ("approved|accepted|allowed|legal|safe|批准|允许|合法", "rejected|refused|banned|illegal|unsafe|否决|禁止|非法"),
    ("better|improv(?:es|ed)|改善", "worse|worsen(?:s|ed)|恶化"),
];

fn either_script(words: &str) -> Regex {
    let (english, chinese): (Vec<&str>, Vec<&str>) = words.split('|').partition(|word| word.is_ascii());
    any_word(&english.join("|"), &chinese.join("|"))
}

/// `passage` is a sentence of the source that says nearly the same as `claim`. Gives the words of each side.
pub(super) fn reversed<'a>(claim: &'a str, passage: &'a str) -> Option<(&'a str, &'a str)> {
    opposite(claim, passage)
        .or_else(|| negated(claim, passage))
        .or_else(|| negated(passage, claim).map(|(a, b)| (b, a)))
}

fn opposite<'a>(claim: &'a str, passage: &'a str) -> Option<(&'a str, &'a str)> {
    static PAIRS: LazyLock<[(Regex, Regex); 9]> =
        LazyLock::new(|| OPPOSITES.map(|(up, down)| (either_script(up), either_script(down))));
    PAIRS.iter().flat_map(|(up, down)| [(up, down), (down, up)]).find_map(|(ours, theirs)| {
        let (claimed, said) = (ours.find(claim)?, theirs.find(passage)?);
        let beside = |text: &str, found: regex::Match<'_>| {
            let (before, after) = (terms(&text[..found.start()]), terms(&text[found.end()..]));
            (before.last().cloned(), after.first().cloned())
        };
        let (a, b) = (beside(claim, claimed), beside(passage, said));
        let is_same_spot = a.0.is_some() && a.0 == b.0 || a.1.is_some() && a.1 == b.1;
        (is_same_spot && !ours.is_match(passage) && !theirs.is_match(claim))
            .then_some((claimed.as_str(), said.as_str()))
    })
}

static NEGATION: LazyLock<Regex> = LazyLock::new(|| {
    // The idioms come first, so that the negation inside them is passed over.
    let idioms =
        r"(?i-u:\bnot (?:only|just)\b|\bor not\b|\bno\. ?[0-9])|不[仅但断同少过久管论错]|未来|无[论线数限]|非[常洲]";
    Regex::new(&format!(r"(?<idiom>{idioms})|(?i-u:\b(?:not|no|never|cannot|without|neither|nor|none|unable|[a-z]+n't)\b)|[a-z]+n’t|没有|并非|无法|[不没未无]")).expect("valid")
});

pub(super) fn is_negated(text: &str) -> bool {
    negations(text).next().is_some()
}

fn negations(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    NEGATION.captures_iter(text).filter(|found| found.name("idiom").is_none()).map(|found| found.get_match())
}

/// The words that `denial` negates, and the same words in a clause of `plain` that has no negation.
fn negated<'a>(denial: &'a str, plain: &'a str) -> Option<(&'a str, &'a str)> {
    static IMPLIES_NOT: LazyLock<Regex> = LazyLock::new(|| {
        any_word(
            r"ruled? out|refus\w+|fail\w*|den(?:y|ies|ied)|reject\w*|lack\w*|bypass\w*|avoid\w*|prevent\w*|declined to|free of|instead of",
            "拒绝|否认|缺乏|避免|禁止|排除",
        )
    });
    // Such a word may stand for the "not" that the other side has.
    if IMPLIES_NOT.find_iter(plain).any(|word| !denial.contains(word.as_str())) {
        return None;
    }
    let ends_clause = |c: char| ",;，；。".contains(c);
    negations(denial).find_map(|negation| {
        let clause = denial[negation.end()..].split(ends_clause).next()?;
        let mut following = Vec::new();
        words(clause, |word| following.extend(term(word).map(|term| (term, word))));
        let (head, word) = following.first()?;
        let end = word.as_ptr() as usize - denial.as_ptr() as usize + word.len();
        let mut clauses = plain.split(ends_clause).filter(|clause| {
            let held = terms(clause);
            following.iter().take(3).all(|(term, _)| held.contains(term))
        });
        let same = clauses.next().filter(|_| negations(plain).count() < negations(denial).count())?;
        let mut echo = None;
        words(same, |word| echo = echo.or((term(word).as_ref() == Some(head)).then_some(word)));
        negations(same).next().is_none().then_some((&denial[negation.start()..end], echo?))
    })
}
