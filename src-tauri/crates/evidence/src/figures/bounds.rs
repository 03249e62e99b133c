//! The words around a figure that make it a bound or an estimate.

use footnote_protocol::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    About,
    Over,
    Under,
}

/// The negated ones come first, since they end in their opposites.
const BEFORE: [(Bound, &str); 5] = [
    (
        Bound::Under,
        "no more than|not more than|not exceed|not exceeding|不超过|不高于|不多于|不大于|未超过|不超過|不高於|不多於",
    ),
    (Bound::Over, "no less than|not less than|no fewer than|not fewer than|不少于|不低于|不小于|不下|不少於|不低於"),
    (Bound::About, "about|around|approximately|roughly|some|estimated|circa|close to|~|≈|约|约为|大概|約"),
    (
        Bound::Over,
        "over|more than|greater than|higher than|above|at least|exceed|exceeding|exceeds|exceeded|upwards of|\
         in excess of|a minimum of|≥| >|超过|超过了|逾|超|至少|至少有|多于|高于|大于|突破|超過|多於|高於|大於",
    ),
    (
        Bound::Under,
        "nearly|almost|under|below|less than|fewer than|lower than|up to|at most|a maximum of|short of|≤|<|\
         近|不到|不足|不满|少于|低于|小于|最多|至多|不滿|少於|低於|小於",
    ),
];
const AFTER: [(Bound, &str); 3] = [
    (Bound::Over, "or more|or higher|or above|or older|以上|及以上"),
    (Bound::Under, "or less|or fewer|or lower|or below|or younger|以下|及以下|以内"),
    (Bound::About, "or so|左右"),
];
/// These end in a bound's word and are none: "went up to 500" reaches 500, and 最近 means "lately".
const LOOK_ALIKES: &str = "went up to|gone up to|goes up to|add up to|adds up to|added up to|最近|附近";

/// The bound on the figure at `span`, and the figure together with the bound's words.
pub(crate) fn bound(text: &str, span: Span) -> Option<(Bound, Span)> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let before = text[..span.start].trim_end_matches(' ');
    let opening = |word: &str| {
        let start = before.len().checked_sub(word.len())?;
        let is_there = before.get(start..)?.eq_ignore_ascii_case(word);
        // The end of "turnover" is no bound.
        (is_there && !(before[..start].ends_with(is_letter) && word.starts_with(is_letter))).then_some(start)
    };
    let led = BEFORE.iter().find_map(|(bound, words)| Some((*bound, words.split('|').find_map(opening)?)));
    if let Some((bound, start)) = led.filter(|_| LOOK_ALIKES.split('|').find_map(opening).is_none()) {
        return Some((bound, Span { start, ..span }));
    }
    // A Chinese counting word may stand between, as in 500人以上.
    let after = text[span.end..].trim_start_matches([' ', '人', '名', '个', '家', '次']);
    AFTER.iter().find_map(|(bound, words)| {
        let word = words.split('|').find(|word| after.starts_with(word))?;
        Some((*bound, Span { end: text.len() - after.len() + word.len(), ..span }))
    })
}
