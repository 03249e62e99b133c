//! Dates, in English, Chinese and figures. Any part but the month may be missing.

use footnote_notation::dates::{Form, Written, leading};

use super::tokens::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Date {
    pub year: Option<u32>,
    pub month: u32,
    pub day: Option<u32>,
    /// Written like 07/10/2024, where day and month could be either way round.
    pub is_ambiguous: bool,
}

impl Date {
    /// Whether this date has the month and day of `claimed`, and no other year.
    pub fn covers(self, claimed: Self) -> bool {
        let fits = |month, day| month == Some(claimed.month) && claimed.day.is_none_or(|claimed| day == Some(claimed));
        let may_swap = self.is_ambiguous || claimed.is_ambiguous;
        (fits(Some(self.month), self.day) || may_swap && fits(self.day, Some(self.month)))
            && self.year.zip(claimed.year).is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// Returns the date that `tokens` begin with, and how many of them it takes. They are tokens of `text`.
pub(super) fn date(text: &str, tokens: &[Token<'_>]) -> Option<(Date, usize)> {
    let first = tokens.first()?;
    if first.whole_number().is_none() && !is_capitalised(first) {
        return None;
    }
    leading(&text[first.start..]).filter(|found| found.fits_prose()).find_map(|found| {
        // The 5 of "March 5,000" is part of a longer number.
        let own = tokens.iter().take_while(|token| token.end <= first.start + found.length).count();
        let is_whole = tokens[..own].last()?.end == first.start + found.length;
        // "May" and "march" are also verbs.
        let has_name = found.form != Form::Named || tokens[..own].iter().any(is_capitalised);
        Some((checked(found).filter(|_| is_whole && has_name)?, own))
    })
}

fn is_capitalised(token: &Token<'_>) -> bool {
    token.text.len() >= 3 && token.text.starts_with(|c: char| c.is_ascii_uppercase())
}

fn checked(found: Written) -> Option<Date> {
    let is_day_first = found.form == Form::YearLast && found.month > 12;
    let Written { year, month, day, form, .. } = if is_day_first { found.swapped()? } else { found };
    let is_possible = year.is_none_or(|year| (1000..=2200).contains(&year))
        && (1..=12).contains(&month)
        && day.is_none_or(|day| (1..=31).contains(&day));
    is_possible.then(|| Date {
        year: year.map(i32::unsigned_abs),
        month: month.unsigned_abs(),
        day: day.map(i32::unsigned_abs),
        is_ambiguous: form == Form::YearLast && !is_day_first,
    })
}
