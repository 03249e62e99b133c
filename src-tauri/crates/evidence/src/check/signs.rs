//! Finds a figure that has its source's digits and the opposite sense: a bound turned round, or a loss as a profit.

use std::sync::LazyLock;

use footnote_protocol::Span;
use regex::Regex;

use super::clauses::clause_at;
use super::patterns::any_word;
use super::polarity::is_negated;
use crate::figures::{Bound, Figure, bound};

/// How many words may stand between the word that gives a direction and its figure.
const WORDS_BEFORE: usize = 4;

static DOWN: LazyLock<Regex> = LazyLock::new(|| {
    any_word(
        "loss|losses|lost|loses?|losing|fell|fall(?:s|en|ing)?|drop(?:s|ped|ping)?|declin(?:e|es|ed|ing)|\
         decreas(?:e|es|ed|ing)|down|shr[aiu]nk(?:s|ing)?|reduc(?:e|es|ed|ing|tions?)|cuts?|deficits?|lower|slid|slipped|\
         plunged|plummeted|tumbled|slumped|sank|dipped|contract(?:ed|ion)|shortfall|outflows?",
        "负增长|亏损|亏|下降|下跌|减少|降低|下滑|缩减|萎缩|赤字|逆差|跌|降|虧損|虧|減少",
    )
});
static UP: LazyLock<Regex> = LazyLock::new(|| {
    any_word(
        "profits?|gain(?:s|ed)?|ris(?:e|es|en|ing)|rose|increas(?:e|es|ed|ing)|grew|grow(?:s|n|ing|th)?|up|higher|\
         climb(?:s|ed)|jump(?:s|ed)?|surg(?:e|ed)|soared|surplus|earned|expanded|inflows?",
        "盈利|净赚|获利|增长|增加|上升|上涨|提高|提升|盈余|顺差|利润|增長|上漲|獲利|利潤|涨|漲|增",
    )
});
/// These name an amount, which may itself rise or fall. They give a figure's sign only if the figure is that amount.
static BALANCE: LazyLock<Regex> = LazyLock::new(|| {
    any_word(
        "loss|losses|deficits?|shortfall|profits?|surplus|earned|(?:in|out)flows?|growth",
        "亏|赤字|[顺逆]差|盈|净赚|获利|利润|虧|獲利|利潤",
    )
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Up,
    Down,
}

/// A figure in its sentence.
#[derive(Clone, Copy)]
pub(super) struct Stated<'a> {
    pub text: &'a str,
    pub figure: Figure,
    /// What a table calls it, which may give it a direction: "Net loss".
    pub labels: &'a str,
}

/// The words of each side, if `source` has the value of `claim` and says the opposite.
pub(super) fn opposed(claim: Stated<'_>, source: Stated<'_>) -> Option<(Span, Span)> {
    [opposed_bounds, opposed_signs, opposed_steps, opposed_eras].iter().find_map(|rule| rule(claim, source))
}

/// What a figure is in a change: "from 120 to 150, by 30".
#[derive(Clone, Copy, PartialEq)]
enum Step {
    From,
    To,
    By,
}

fn opposed_steps(claim: Stated<'_>, source: Stated<'_>) -> Option<(Span, Span)> {
    let step = |Stated { text, figure, .. }: Stated<'_>| {
        let (clause, own) =
            (clause_at(text, figure.span.start), bound(text, figure.span).map_or(figure.span, |(_, span)| span));
        let before = Span { end: own.start, ..clause }.of(text);
        // "From 3 to 5" is a range, unless something is said to rise or fall.
        let (_, verb) = words_in(before).into_iter().rfind(|(_, word)| !BALANCE.is_match(word.of(before)))?;
        let marks = [
            (Step::From, " from "),
            (Step::From, "从"),
            (Step::To, " to "),
            (Step::To, "至"),
            (Step::To, "到"),
            (Step::By, " by "),
            (Step::By, "了"),
        ];
        let marked = marks
            .iter()
            .find(|(_, mark)| before.ends_with(mark))
            .map(|(step, mark)| (*step, own.start - mark.trim_start().len()));
        let (step, start) =
            marked.or_else(|| before[verb.end..].trim().is_empty().then_some((Step::By, clause.start + verb.start)))?;
        Some((step, Span { start, ..own }))
    };
    let ((one, ours), (other, theirs)) = (step(claim)?, step(source)?);
    (one != other && claim.figure.is_quantity()).then_some((ours, theirs))
}

fn opposed_eras(claim: Stated<'_>, source: Stated<'_>) -> Option<(Span, Span)> {
    let before_christ = |Stated { text, figure: Figure { span, .. }, .. }: Stated<'_>| {
        let start = text[..span.start].trim_end().strip_suffix("公元前").map(str::len);
        start
            .map(|start| Span { start, ..span })
            .or_else(|| text[span.end..].starts_with(" BC").then(|| Span { end: span.end + 3, ..span }))
    };
    let is_silent = |stated: Stated<'_>| !["BC", "B.C", "公元前"].iter().any(|era| stated.text.contains(era));
    match (before_christ(claim), before_christ(source)) {
        (Some(ours), None) if is_silent(source) && (source.text.contains(" AD") || source.text.contains("公元")) => {
            Some((ours, source.figure.span))
        }
        (None, Some(theirs)) if is_silent(claim) => Some((claim.figure.span, theirs)),
        _ => None,
    }
}

fn opposed_bounds(claim: Stated<'_>, source: Stated<'_>) -> Option<(Span, Span)> {
    static FORBIDS: LazyLock<Regex> = LazyLock::new(|| {
        any_word("illegal|ban(?:s|ned)?|prohibited|unless|exempt|ineligible|excluded|must", "禁止|除非|必须")
    });
    let bounds = (claim.figure.amount()?.bound?, source.figure.amount()?.bound?);
    let words =
        |stated: Stated<'_>| bound(stated.text, stated.figure.span).map_or(stated.figure.span, |(_, span)| span);
    // "Not for those under 18" and "for those over 18" are the same.
    let is_turned = |stated: Stated<'_>| {
        let (clause, own) = (clause_at(stated.text, stated.figure.span.start), words(stated));
        let around = [Span { end: own.start, ..clause }, Span { start: own.end, ..clause }];
        around.iter().any(|part| is_negated(part.of(stated.text)) || FORBIDS.is_match(part.of(stated.text)))
    };
    let is_opposed = matches!(bounds, (Bound::Over, Bound::Under) | (Bound::Under, Bound::Over));
    (is_opposed && !claim.figure.is_calendar() && is_turned(claim) == is_turned(source))
        .then(|| (words(claim), words(source)))
}

fn opposed_signs(claim: Stated<'_>, source: Stated<'_>) -> Option<(Span, Span)> {
    static SIZE_ALONE: LazyLock<Regex> = LazyLock::new(|| {
        any_word(
            "differ(?:ence|ed|s)?|gap|less|fewer|below|behind|short|under|smaller|cheaper|negative(?:ly)?|south|west|apart|\
             owe[ds]?|debt|spent|paid|costs?|expenses?|refunds?|earlier|BCE?",
            "差|少|低|负|南纬|西经|支出|成本|费用",
        )
    });
    let (ours, theirs) = (claim.figure.amount()?, source.figure.amount()?);
    // "Higher than" and "lower than" agree if their two sides change places.
    if !claim.figure.is_quantity() || [claim, source].iter().all(|stated| stated.text.contains("er than")) {
        return None;
    }
    let may_be_negative = |stated: Stated<'_>| {
        [stated.text, stated.labels].iter().any(|text| DOWN.is_match(text) || SIZE_ALONE.is_match(text))
    };
    match (direction(claim), direction(source)) {
        (Some((one, ours)), Some((other, theirs))) => (one != other).then_some((ours, theirs)),
        (None, _) if theirs.has_minus && !may_be_negative(claim) => Some((claim.figure.span, source.figure.span)),
        (_, None) if ours.has_minus && !may_be_negative(source) => Some((claim.figure.span, source.figure.span)),
        _ => None,
    }
}

/// The figure's direction, and the figure together with the word that gives it.
fn direction(Stated { text, figure, labels }: Stated<'_>) -> Option<(Direction, Span)> {
    if figure.amount()?.has_minus {
        return Some((Direction::Down, figure.span));
    }
    let clause = clause_at(text, figure.span.start);
    let own = bound(text, figure.span).map_or(figure.span, |(_, span)| span);
    let before = Span { end: own.start, ..clause }.of(text);
    // "Fell to 120" gives a level, and no change.
    if [" to", " from", " at", "至", "到"].iter().any(|word| before.trim_end().ends_with(word)) {
        return None;
    }
    let is_near = |gap: &str, words: usize| {
        !gap.contains(char::is_numeric)
            && gap.split_whitespace().count() <= words
            && gap.matches(crate::is_han).count() <= words
    };
    let after = Span { start: own.end, ..clause }.of(text);
    let following = words_in(after).into_iter().next().filter(|(_, word)| is_near(&after[..word.start], 0));
    let leading = words_in(before).pop().filter(|(_, word)| match &before[word.end..] {
        gap if BALANCE.is_match(word.of(before)) => is_only_a_link(gap),
        gap => is_near(gap, WORDS_BEFORE),
    });
    let following = following.map(|(direction, word)| (direction, Span { end: own.end + word.end, ..own }));
    let leading = leading.map(|(direction, word)| (direction, Span { start: clause.start + word.start, ..own }));
    let mut named = words_in(labels).into_iter().map(|(direction, _)| direction);
    let labelled = named.next().filter(|first| named.all(|other| other == *first));
    following.or(leading).or(labelled.map(|direction| (direction, own)))
}

/// "Of", "was" and their kin.
fn is_only_a_link(gap: &str) -> bool {
    let links = ["of", "was", "were", "is", "are", "a", "totalled", "totaled", "reached", ":", "="];
    gap.split_whitespace().all(|word| links.contains(&word) || word.chars().all(|c| "了为是达额总约：".contains(c)))
}

/// In order. A word of both kinds, as 负增长 is, counts as down.
fn words_in(text: &str) -> Vec<(Direction, Span)> {
    let span = |found: regex::Match<'_>| Span { start: found.start(), end: found.end() };
    let mut all: Vec<_> = DOWN.find_iter(text).map(|word| (Direction::Down, span(word))).collect();
    // "Makes up 43%" is no rise.
    let is_particle = |up: &Span| {
        ["make", "makes", "made", "making", "take", "takes", "took", "set", "signed", "used"]
            .contains(&text[..up.start].trim_end().rsplit(' ').next().unwrap_or_default())
    };
    let ups: Vec<Span> = UP
        .find_iter(text)
        .map(span)
        .filter(|up| !is_particle(up) && !all.iter().any(|(_, down)| down.overlaps(*up)))
        .collect();
    all.extend(ups.into_iter().map(|up| (Direction::Up, up)));
    all.sort_by_key(|(_, word)| word.start);
    all
}

/// Whether the words say that the figure is a rise. None if they do not make it a change.
pub(super) fn goes_up(text: &str, figure: Figure) -> Option<bool> {
    let is_change = |words: &Span| !BALANCE.is_match(words.of(text)) || words.of(text).contains("growth");
    let (direction, _) = direction(Stated { text, figure, labels: "" }).filter(|(_, words)| is_change(words))?;
    Some(direction == Direction::Up)
}
