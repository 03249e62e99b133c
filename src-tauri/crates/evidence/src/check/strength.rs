//! Finds a sentence that repeats its source and says more: a hedge as a fact, some as all, or a link as a cause.

use std::sync::LazyLock;

use regex::{Match, Regex};

use super::clauses::clause_at;
use super::patterns::any_word;
use super::polarity::is_negated;
use crate::terms::{occurrences, term, terms, words};

/// `passage` is the sentence of the source that has nearly all of the claim's words. Gives the words of each side.
pub(super) fn overstated<'a>(claim: &'a str, passage: &'a str) -> Option<(&'a str, &'a str)> {
    hedge_dropped(claim, passage).or_else(|| more_of_them(claim, passage)).or_else(|| cause_for_link(claim, passage))
}

static CAUTION: LazyLock<Regex> = LazyLock::new(|| {
    any_word(
        r"may|might|can|could|would|will|should|possib\w+|perhaps|potential\w*|(?:un)?likely|probabl\w+|suggest\w*|appear\w*|seem\w*|alleg\w+|report\w*|claim\w*|accus\w+|suspect\w*|sa(?:y|ys|id)|according|believ\w+|th(?:ink|inks|ought)|expect\w*|plan\w*|propos\w+|aims?|hopes?|if|whether|some\w*|often|risks?|estimat\w+|predict\w*|forecast\w*|project\w*|set to|due to|tends?|argu\w+|consider\w*",
        "可能|或|也许|有望|似乎|据|称|说|认为|表示|预计|预期|计划|拟|将|疑|如果|若|提示|风险|有时|有些|估计|可以|往往|有助",
    )
});

fn hedge_dropped<'a>(claim: &'a str, passage: &'a str) -> Option<(&'a str, &'a str)> {
    static HEDGE: LazyLock<Regex> = LazyLock::new(|| {
        any_word(
            "(?-i:may)|might|could|possibly|perhaps|allegedly|(?:is|are|was|were) (?:expected|forecast|projected|rumou?red) to|\
             (?:plans?|hopes?|intends?) to|(?:claims?|claimed|alleges?|alleged|den(?:y|ies|ied)|myth|not true) that|no (?:evidence|proof|sign)(?: \\w+)? that",
            "可能会?|或许|也许|或将|有望|疑似|涉嫌|据传|声称|宣称|预计将?|计划于?|拟|没有证据(?:表明|显示|证明)|否认",
        )
    });
    if CAUTION.is_match(claim) || is_negated(claim) && is_negated(passage) {
        return None;
    }
    if passage.ends_with(['?', '？']) && !claim.ends_with(['?', '？']) && terms(passage).len() <= terms(claim).len() + 1
    {
        return Some((claim, passage));
    }
    HEDGE.find_iter(passage).filter(|hedge| !claim.contains(hedge.as_str())).find_map(|hedge| {
        let rest = passage[hedge.end()..].trim_start_matches(['，', ',', ' ']);
        let hedged = &rest[..clause_at(rest, 0).end];
        // "Could not" is a fact about the past.
        if is_negated(hedged) {
            return None;
        }
        let wanted: Vec<String> = occurrences(hedged)
            .into_iter()
            .filter(|term| !["dr", "mr", "mrs", "ms"].contains(&&**term))
            .take(3)
            .collect();
        let (held, others) = (terms(claim), terms(&passage[..hedge.start()]));
        let is_repeated = wanted.len() >= 2 && wanted.iter().all(|term| held.contains(term));
        let is_stated_plainly_too = wanted.iter().all(|term| others.contains(term));
        let source = &passage[hedge.start()..end_of(passage, first_word(hedged, wanted.first()?)?)];
        (is_repeated && !is_stated_plainly_too).then_some((first_word(claim, wanted.first()?)?, source))
    })
}

fn more_of_them<'a>(claim: &'a str, passage: &'a str) -> Option<(&'a str, &'a str)> {
    /// From the fewest to all.
    static AMOUNTS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            any_word(
                "some|a few|few|several|a minority|a handful|sometimes|occasionally|rarely",
                "一些|有些|某些|少数|个别|少部分|一部分|部分|有时|偶尔",
            ),
            any_word(
                "most|a majority|the majority|nearly all|almost all|usually|many",
                "绝大多数|绝大部分|大多数|大部分|多数|几乎所有|通常|许多",
            ),
            any_word("all|every|always", "所有|全部|全体|每个|总是"),
        ]
    });
    // The middle ones are tried first, since "nearly all" and 大部分 hold a word of another rank.
    let ranked = |text: &'a str| {
        let mut found: Vec<(usize, Match<'a>)> = Vec::new();
        for rank in [1, 0, 2] {
            let is_new =
                |new: &Match<'_>| found.iter().all(|(_, old)| old.end() <= new.start() || new.end() <= old.start());
            let new: Vec<_> = AMOUNTS[rank].find_iter(text).filter(is_new).map(|word| (rank, word)).collect();
            found.extend(new);
        }
        found
    };
    let counted = |text: &str, word: &Match<'_>| {
        let rest = text[word.end()..].trim_start_matches('的');
        occurrences(&rest[..clause_at(rest, 0).end]).into_iter().next()
    };
    let (ours, theirs) = (ranked(claim), ranked(passage));
    if is_negated(claim) || is_negated(passage) {
        return None;
    }
    ours.iter().find_map(|(rank, word)| {
        let what = counted(claim, word)?;
        let same: Vec<_> = theirs.iter().filter(|(_, other)| counted(passage, other).as_ref() == Some(&what)).collect();
        let (_, weaker) = same.first().filter(|_| same.iter().all(|(other, _)| other < rank))?;
        // "Many" is too vague to be more than "some".
        (!["many", "许多"].contains(&&*word.as_str().to_lowercase())).then_some((word.as_str(), weaker.as_str()))
    })
}

fn cause_for_link<'a>(claim: &'a str, passage: &'a str) -> Option<(&'a str, &'a str)> {
    static CAUSE: LazyLock<Regex> = LazyLock::new(|| {
        any_word("caus(?:es|ed|e|ing)|leads? to|led to|results? in|resulted in", "导致|導致|造成|引起|引发")
    });
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| any_word("(?:associated|correlate[ds]?) with|linked (?:to|with)", "相关|相關|有关联?"));
    let (cause, link) = (CAUSE.find(claim)?, LINK.find(passage)?);
    let is_plain = !CAUSE.is_match(passage) && !LINK.is_match(claim) && !CAUTION.is_match(claim);
    is_plain.then_some((cause.as_str(), link.as_str()))
}

/// The first word of `text` that has this term.
pub(super) fn first_word<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let mut found = None;
    words(text, |word| found = found.or((term(word).as_deref() == Some(wanted)).then_some(word)));
    found
}

/// Where `part`, which is a slice of `text`, ends.
pub(super) fn end_of(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr() + part.len()
}
