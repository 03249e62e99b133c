//! Dates, in English, Chinese and figures. Any part but the month may be missing.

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

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The date that `tokens` begin with, and how many of them it takes.
pub(super) fn date(tokens: &[Token<'_>]) -> Option<(Date, usize)> {
    if tokens.first()?.whole_number().is_none() && month_name(tokens.first()?).is_none() {
        return None;
    }
    // Y, M and D are numbers, N is a month's name, and anything else is a list of signs, which `?` makes optional.
    const FORMS: [&str; 10] = [
        "Y 年 M 月 D 日|号|?",
        "Y 年 M 月",
        "M 月 D 日|号",
        "Y -|/|. M -|/|. D",
        "M -|/|. D -|/|. Y",
        "D -|/|. M -|/|. Y",
        "D st|nd|rd|th|? of|-|? N .|? ,|-|? Y",
        "N .|? D st|nd|rd|th|? ,|? Y",
        "N .|? of|,|? Y",
        "D st|nd|rd|th|? of|? N",
    ];
    FORMS.iter().chain(&["N .|? D st|nd|rd|th|?"]).find_map(|form| read(form, tokens))
}

fn read(form: &str, tokens: &[Token<'_>]) -> Option<(Date, usize)> {
    let mut date = Date { year: None, month: 0, day: None, is_ambiguous: form.starts_with("M -") };
    let mut taken = 0;
    for part in form.split(' ') {
        let token = tokens.get(taken);
        let number = |range: std::ops::RangeInclusive<u32>| token?.whole_number().filter(|value| range.contains(value));
        match part {
            "Y" => date.year = Some(number(1000..=2200)?),
            "M" => date.month = number(1..=12)?,
            "D" => date.day = Some(number(1..=31)?),
            "N" => date.month = month_name(token?)?,
            signs if token.is_some_and(|token| signs.split('|').any(|sign| sign != "?" && token.is(&[sign]))) => {}
            signs if signs.ends_with('?') => continue,
            _ => return None,
        }
        taken += 1;
    }
    Some((date, taken))
}

fn month_name(token: &Token<'_>) -> Option<u32> {
    let name = token.text;
    if name.len() < 3 || !name.starts_with(|c: char| c.is_ascii_uppercase()) {
        return None;
    }
    let is_it = |month: &&str| {
        month.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
            && (name.len() <= 4 || name.len() == month.len())
    };
    MONTHS.iter().position(is_it).map(|position| position as u32 + 1)
}
