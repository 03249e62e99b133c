//! Works out again a figure that no source has, from figures that the answer cites.
//!
//! Enough numbers give any number, so an operation is tried only if the sentence has a word for it, and only on amounts
//! whose units fit.

use std::sync::LazyLock;

use footnote_protocol::{Derivation, Span};
use regex::Regex;

use super::clauses::clause_at;
use super::patterns::any_word;
use super::signs::goes_up;
use crate::figures::{Amount, Figure, Unit, bound, unit};

/// Pairs are tried among this many of the nearest operands.
const OPERANDS: usize = 12;
/// How far from a figure the word may be that makes it a difference.
const CUE_BYTES: usize = 45;

#[derive(Clone, Debug)]
pub(super) struct Operand {
    written: String,
    amount: Amount,
    /// It stands after "from", so a change is counted from it.
    is_start: bool,
}

/// The figures of one sentence, row or column, which may be summed.
pub(super) type Group = Vec<Operand>;

pub(super) fn operands<'a>(text: &str, figures: impl IntoIterator<Item = &'a Figure>) -> Group {
    let figures: Vec<&Figure> = figures.into_iter().filter(|figure| !figure.is_loose()).collect();
    // Of a cell's two readings, the later one has its column's scale.
    let each = figures.chunk_by(|a, b| a.span == b.span).filter_map(<[_]>::last).filter_map(|figure| {
        let (written, amount) = match (figure.amount(), figure.year()) {
            (Some(amount), _) => (figure.span.of(text).into(), amount),
            (None, year) => (year?.to_string(), Amount::plain(year?.into())),
        };
        let before = text[..figure.span.start].trim_end();
        Some(Operand { written, amount, is_start: ["from", "从", "由"].iter().any(|word| before.ends_with(word)) })
    });
    each.collect()
}

struct Cues {
    difference: Regex,
    sum: Regex,
    mean: Regex,
    ratio: Regex,
    product: Regex,
    rest: Regex,
    age: Regex,
    earlier: Regex,
    /// The words for a period, and how many of another period it holds.
    periods: [(Regex, &'static [f64]); 3],
}

static CUES: LazyLock<Cues> = LazyLock::new(|| Cues {
    difference: any_word(
        "more|less|fewer|[a-z]+er than|higher|lower|cheaper|differ[a-z]*|gap|margin|increase[ds]?|decrease[ds]?|\
         rose|rise|fell|fall|drop(?:ped)?|grew|growth|gain(?:ed)?|decline[ds]?|change|ahead|behind|extra|sav(?:es?|ings?)|\
         leav(?:es|ing)|left|remain[a-z]*|added|lost|minus",
        "[多少高低差增减涨跌降升省剩余]|便宜|贵",
    ),
    sum: any_word(
        "total(?:s|led|ing|ling)?|together|combined|sum|in all|altogether|overall|between them|plus",
        "共|合计|总|加起来|之和",
    ),
    mean: any_word("average[ds]?|averaging|mean", "平均|均值"),
    ratio: any_word("times|fold|ratio|per|each|apiece|a (?:day|week|month|year|head)", "倍|每|人均|比值"),
    product: any_word(
        "total(?:s|led)?|costs?|comes? to|works? out|that is|that's|or about|or roughly|equals?|makes?|amounts? to|in all",
        "共|合计|总|即|相当于|约合|也就是",
    ),
    rest: any_word("remain[a-z]*|rest|other|left|not", "其余|剩|其他|另外|未|没有"),
    age: any_word("was|aged?|turned", "岁"),
    earlier: any_word("from|earlier|before|previous(?:ly)?|prior|last year", "从|由|此前|去年|上年|同期|前一年"),
    periods: [
        (any_word("(?:a|per|each|every) year|annual(?:ly)?|yearly", "每年|一年|全年"), &[12.0, 52.0, 365.0, 4.0]),
        (any_word("(?:a|per|each|every) month|monthly", "每月|月均|每个月"), &[1.0 / 12.0]),
        (any_word("(?:a|per|each|every) day|daily", "每天|每日|日均"), &[1.0 / 365.0, 1.0 / 7.0, 24.0]),
    ],
});

/// `groups` are the nearest first.
pub(super) fn derive(text: &str, figure: &Figure, groups: &[Group]) -> Option<Derivation> {
    let claimed = figure.amount()?;
    // A figure that was taken from the wrong place was not worked out.
    if groups.iter().skip(1).flatten().any(|operand| operand.amount.value == claimed.value && !operand.amount.is_year) {
        return None;
    }
    // A row's label is the cue for all of its cells.
    let is_row = text.contains(" | ");
    let clause = if is_row { text } else { clause_at(text, figure.span.start).of(text) };
    let goes_up = goes_up(text, *figure);
    let start = bound(text, figure.span).map_or(figure.span, |(_, span)| span).start;
    let follows_by = text[..start].ends_with(" by ");
    let is_change =
        goes_up.is_some() || follows_by || CUES.difference.is_match(if is_row { text } else { beside(text, figure) });
    let attempt = Attempt { claimed, clause, text, is_change, goes_up };
    let mut all: Vec<&Operand> = Vec::new();
    for operand in groups.iter().flatten() {
        if all.len() < OPERANDS && all.iter().all(|known| known.amount.value != operand.amount.value) {
            all.push(operand);
        }
    }
    let pairs = (0..all.len()).flat_map(|last| (0..last).flat_map(move |other| [(other, last), (last, other)]));
    let formula = pairs.into_iter().find_map(|(a, b)| attempt.of_two(all[a], all[b]));
    let whole: Group = all.iter().map(|operand| (*operand).clone()).collect();
    let formula = formula.or_else(|| groups.iter().chain([&whole]).find_map(|group| attempt.of_many(group)));
    let formula =
        formula.or_else(|| all.iter().find_map(|one| attempt.rest_of(one).or_else(|| attempt.for_a_period(one))));
    let formula = formula.or_else(|| groups.iter().find_map(|group| attempt.within_one(group)))?;
    Some(Derivation { claim: figure.span.of(text).into(), formula })
}

/// The few words on either side of a figure, within its clause.
fn beside<'a>(text: &'a str, figure: &Figure) -> &'a str {
    let clause = clause_at(text, figure.span.start);
    let start = text.floor_char_boundary(figure.span.start.saturating_sub(CUE_BYTES)).max(clause.start);
    Span { start, end: text.floor_char_boundary(figure.span.end + CUE_BYTES).min(clause.end) }.of(text)
}

struct Attempt<'a> {
    claimed: Amount,
    clause: &'a str,
    text: &'a str,
    /// Its words make the figure a difference.
    is_change: bool,
    goes_up: Option<bool>,
}

impl Attempt<'_> {
    fn of_two(&self, first: &Operand, second: &Operand) -> Option<String> {
        let (a, b, claimed) = (first.amount, second.amount, self.claimed);
        let (x, y) = (&first.written, &second.written);
        let is = |dimension| claimed.dimension() == Some(dimension);
        if a.is_year || b.is_year {
            let is_span = a.is_year
                && b.is_year
                && (is("time") || claimed.unit.is_none() && CUES.age.is_match(self.clause))
                && self.gives(a.value - b.value, unit("year"));
            return is_span.then(|| format!("{x} − {y}"));
        }
        let (ours, theirs) = (
            signed(a),
            b.unit
                .zip(a.unit)
                .filter(|(b, a)| b.dimension == a.dimension)
                .map_or(signed(b), |(from, to)| from.convert(signed(b), to)),
        );
        let is_percent = |amount: Amount| amount.dimension() == Some("percent");
        let cued = |cue: &Regex| cue.is_match(self.clause);
        if a.dimension() == b.dimension() {
            let change = ours - theirs;
            // A rise from 100 to 80 is none.
            let fits_direction =
                !first.is_start && (!second.is_start || self.goes_up.is_none_or(|up| up == (change > 0.0)));
            let gap = if is_percent(a) { unit("points") } else { a.unit };
            if self.is_change && fits_direction && self.fits(gap) && self.gives(change.abs(), gap) {
                return Some(if change > 0.0 { format!("{x} − {y}") } else { format!("{y} − {x}") });
            }
            let has_direction = self.goes_up.is_none_or(|up| up == (change > 0.0));
            if self.is_change
                && fits_direction
                && has_direction
                && is("percent")
                && self.gives(100.0 * (change / theirs).abs(), unit("%"))
            {
                return Some(format!("({x} − {y}) ÷ {y}"));
            }
            if cued(&CUES.sum) && self.fits(a.unit) && self.gives(ours + theirs, a.unit) {
                return Some(format!("{x} + {y}"));
            }
            if is("percent")
                && !is_percent(a)
                && self.goes_up.is_none()
                && ours < theirs
                && self.gives(100.0 * ours / theirs, unit("%"))
            {
                return Some(format!("{x} ÷ {y}"));
            }
        }
        let quotient = if a.dimension() == b.dimension() { None } else { a.unit };
        if cued(&CUES.ratio) && !is("percent") && self.fits(quotient) && self.gives(ours / theirs, quotient) {
            return Some(format!("{x} ÷ {y}"));
        }
        let factor = if is_percent(b) { b.value / 100.0 } else { b.value };
        let is_factor = !is_percent(a) && (b.unit.is_none() || is_percent(b) || b.dimension() == Some("time"));
        (CUES.product.is_match(self.text) && is_factor && self.fits(a.unit) && self.gives(ours * factor, a.unit))
            .then(|| format!("{x} × {y}"))
    }

    fn of_many(&self, group: &Group) -> Option<String> {
        let terms: Vec<&Operand> =
            group.iter().filter(|term| !term.amount.is_year && self.fits(term.amount.unit)).collect();
        let unit = terms.get(1)?.amount.unit;
        let sum: f64 = terms.iter().map(|term| signed(term.amount)).sum();
        let written = || terms.iter().map(|term| &*term.written).collect::<Vec<_>>().join(" + ");
        if terms.iter().any(|term| term.amount.unit != unit) {
            None
        } else if CUES.sum.is_match(self.clause) && self.gives(sum.abs(), unit) {
            Some(written())
        } else {
            let is_mean = CUES.mean.is_match(self.clause) && self.gives(sum.abs() / terms.len() as f64, unit);
            is_mean.then(|| format!("({}) ÷ {}", written(), terms.len()))
        }
    }

    /// Figures of one sentence or column belong together, so less needs to be said of how they are joined.
    fn within_one(&self, group: &Group) -> Option<String> {
        let amounts: Vec<&Operand> = group.iter().filter(|operand| !operand.amount.is_year).collect();
        let is_share = |operand: &Operand| matches!(operand.amount.dimension(), Some("percent" | "points"));
        let pairs = amounts.iter().take(OPERANDS).flat_map(|a| amounts.iter().take(OPERANDS).map(move |b| (*a, *b)));
        let found = pairs.filter(|(a, b)| a.written != b.written).find_map(|(first, second)| {
            let (a, b, x, y) = (first.amount, second.amount, &first.written, &second.written);
            let is_earlier = CUES.earlier.is_match(self.clause);
            let mut ways = Vec::new();
            match (a.dimension(), b.dimension()) {
                (Some("percent"), Some("points")) if is_earlier => {
                    ways.extend([(a.value + b.value, format!("{x} + {y}")), (a.value - b.value, format!("{x} − {y}"))]);
                }
                (_, Some("percent")) if !is_share(first) && is_earlier => {
                    let share = b.value / 100.0;
                    ways.extend([
                        (a.value / (1.0 + share), format!("{x} ÷ (1 + {y})")),
                        (a.value / (1.0 - share), format!("{x} ÷ (1 − {y})")),
                    ]);
                }
                (_, Some("percent")) if !is_share(first) && self.claimed.bound.is_some() => {
                    ways.extend([
                        (a.value * 100.0 / b.value, format!("{x} ÷ {y}")),
                        (a.value * b.value / 100.0, format!("{x} × {y}")),
                    ]);
                }
                // With three digits a figure is seldom met by chance.
                _ if a.unit == b.unit && !is_share(first) && self.claimed.digits() >= 3 => {
                    ways.push((a.value - b.value, format!("{x} − {y}")))
                }
                _ => {}
            }
            ways.into_iter()
                .find(|(value, _)| self.fits(a.unit) && self.gives(*value, a.unit))
                .map(|(_, formula)| formula)
        });
        found.or_else(|| self.share_of_all(&amounts))
    }

    fn share_of_all(&self, amounts: &[&Operand]) -> Option<String> {
        let (percent, sum) = (unit("%"), amounts.iter().map(|operand| operand.amount.value).sum::<f64>());
        let are_alike = amounts.len() > 1
            && amounts
                .iter()
                .all(|operand| operand.amount.unit == amounts[0].amount.unit && operand.amount.unit != percent);
        let is_share = are_alike && self.claimed.unit == percent && self.goes_up.is_none() && amounts.len() <= OPERANDS;
        let part = amounts.iter().find(|part| is_share && self.gives(100.0 * part.amount.value / sum, percent))?;
        Some(format!(
            "{} ÷ ({})",
            part.written,
            amounts.iter().map(|operand| &*operand.written).collect::<Vec<_>>().join(" + ")
        ))
    }

    fn for_a_period(&self, rate: &Operand) -> Option<String> {
        let factors =
            CUES.periods.iter().filter(|(words, _)| words.is_match(self.clause)).flat_map(|(_, factors)| *factors);
        let is_rate = !rate.amount.is_year && rate.amount.dimension() != Some("percent") && self.fits(rate.amount.unit);
        let factor =
            factors.into_iter().find(|factor| is_rate && self.gives(rate.amount.value * **factor, rate.amount.unit))?;
        Some(if *factor > 1.0 {
            format!("{} × {factor}", rate.written)
        } else {
            format!("{} ÷ {:.0}", rate.written, 1.0 / factor)
        })
    }

    fn rest_of(&self, share: &Operand) -> Option<String> {
        let percent = unit("%");
        let are_shares = share.amount.unit == percent && self.claimed.unit == percent;
        (are_shares && CUES.rest.is_match(self.clause) && self.gives(100.0 - share.amount.value, percent))
            .then(|| format!("100% − {}", share.written))
    }

    /// Where only one side has a unit, the other's is in a table's header. A share never stands for an amount.
    fn fits(&self, unit: Option<Unit>) -> bool {
        let (ours, theirs) = (unit.map(|unit| unit.dimension), self.claimed.dimension());
        ours == theirs
            || ours.is_none() && !matches!(theirs, Some("percent" | "time"))
            || theirs.is_none() && ours != Some("percent")
    }

    fn gives(&self, value: f64, unit: Option<Unit>) -> bool {
        let claimed = self.claimed.scaled(1.0);
        value.is_finite() && value > 0.0 && Amount::exact(value, unit.or(claimed.unit)).bears_out(claimed).is_some()
    }
}

fn signed(amount: Amount) -> f64 {
    if amount.has_minus { -amount.value } else { amount.value }
}
