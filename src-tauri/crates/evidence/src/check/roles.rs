//! Finds a sentence that repeats its source with two parties changed over: the buyer as what was bought.

use std::sync::LazyLock;

use footnote_protocol::Span;
use regex::Regex;

use super::patterns::any_word;
use super::strength::end_of;
use crate::terms::{is_han, term, words};

/// Longer sentences are compared by their opening, since the work grows with the square.
const WORDS: usize = 120;
/// How many other words may stand between a party and the verb.
const GAP: usize = 2;

/// A word's term, or a Chinese character, and where it is.
type Piece = (String, Span);

/// A run of pieces that both sentences have.
#[derive(Clone, Copy)]
struct Run {
    ours: usize,
    theirs: usize,
    length: usize,
}

/// The words of each side, if the claim has "A verb B" where `passage` has "B verb A".
pub(super) fn swapped<'a>(claim: &'a str, passage: &'a str) -> Option<(&'a str, &'a str)> {
    /// With these the order of two parties does not matter, or is meant to change.
    static EITHER_WAY: LazyLock<Regex> = LazyLock::new(|| {
        any_word(
            r"and|or|with|is|are|was|were|as|versus|vs|v|met|meets?|marr\w+|border\w*|equals?|joins?|joined|play\w*|fac\w+|near|named|called|known|aka|sa(?:id|ys)",
            "[和与及或同跟是为即称叫、]|又名|会见|毗邻|对阵",
        )
    });
    static PASSIVE: LazyLock<Regex> = LazyLock::new(|| any_word("by|from|of", "[被由遭给受的]"));
    let (ours, theirs) = (pieces(claim), pieces(passage));
    // 甲公司 and 乙公司 differ in one character, which counts only where both sentences have all the same.
    let is_same_set = ours.iter().all(|piece| theirs.iter().any(|other| other.0 == piece.0));
    let runs = [shared_runs(&ours, &theirs, 2), if is_same_set { shared_runs(&ours, &theirs, 1) } else { Vec::new() }];
    runs.iter().flat_map(|runs| runs.windows(3)).find_map(|three| {
        let [first, verb, last] = [three[0], three[1], three[2]];
        let follows =
            |earlier: usize, length: usize, later: usize| (earlier + length..=earlier + length + GAP).contains(&later);
        let is_swap = follows(first.ours, first.length, verb.ours)
            && follows(verb.ours, verb.length, last.ours)
            && follows(last.theirs, last.length, verb.theirs)
            && follows(verb.theirs, verb.length, first.theirs);
        if !is_swap {
            return None;
        }
        let between =
            |text: &'a str, pieces: &[Piece], from: usize, to: usize| &text[pieces[from].1.end..pieces[to].1.start];
        let middles = [
            between(claim, &ours, first.ours + first.length - 1, last.ours),
            between(passage, &theirs, last.theirs + last.length - 1, first.theirs),
        ];
        // "Was bought by" on both sides is a swap too.
        let is_passive = |middle: &str| middle.contains(" by ") || middle.contains('被');
        let is_ordered = |middle: &&str| {
            (is_passive(middle) || !EITHER_WAY.is_match(middle)) && !middle.contains([',', '，', '(', '（', ';', ':'])
        };
        let voice = |middle: &'a str| PASSIVE.find_iter(middle).map(|word| word.as_str()).collect::<Vec<_>>();
        let has_verb = !["of", "'s", "的"].contains(&middles[0].trim());
        (middles.iter().all(is_ordered) && voice(middles[0]) == voice(middles[1]) && has_verb).then(|| {
            (
                &claim[ours[first.ours].1.start..ours[last.ours + last.length - 1].1.end],
                &passage[theirs[last.theirs].1.start..theirs[first.theirs + first.length - 1].1.end],
            )
        })
    })
}

fn pieces(text: &str) -> Vec<Piece> {
    let characters = text.char_indices().filter(|(_, c)| is_han(*c));
    let mut pieces: Vec<Piece> =
        characters.map(|(start, c)| (c.into(), Span { start, end: start + c.len_utf8() })).collect();
    words(text, |word| {
        let end = end_of(text, word);
        pieces.extend(
            term(word).filter(|_| !word.starts_with(is_han)).map(|term| (term, Span { start: end - word.len(), end })),
        );
    });
    pieces.sort_by_key(|(_, span)| span.start);
    pieces.truncate(WORDS);
    pieces
}

/// The longest are taken first, and no piece is used twice. They are given in the claim's order.
fn shared_runs(ours: &[Piece], theirs: &[Piece], least_characters: usize) -> Vec<Run> {
    let mut all = Vec::new();
    for (start, other) in (0..ours.len()).flat_map(|start| (0..theirs.len()).map(move |other| (start, other))) {
        let length = ours[start..].iter().zip(&theirs[other..]).take_while(|(a, b)| a.0 == b.0).count();
        let least = if ours[start].0.starts_with(is_han) { least_characters } else { 1 };
        all.extend((least..=length).map(|length| Run { ours: start, theirs: other, length }));
    }
    all.sort_by_key(|run| std::cmp::Reverse(run.length));
    let mut chosen: Vec<Run> = Vec::new();
    for run in all {
        let is_apart = |one: usize, other: usize, length: usize| one + run.length <= other || other + length <= one;
        if chosen
            .iter()
            .all(|old| is_apart(run.ours, old.ours, old.length) && is_apart(run.theirs, old.theirs, old.length))
        {
            chosen.push(run);
        }
    }
    chosen.sort_by_key(|run| run.ours);
    chosen
}
