//! Dates, in the spellings that cannot be misread.

use footnote_notation::dates::{self, Form, Written};
use jiff::ToSpan;
use jiff::civil::Date;

use super::words::begins_with_word;
use crate::Result;

const NEAR_DAYS: [(&str, i32); 6] =
    [("today", 0), ("今天", 0), ("tomorrow", 1), ("明天", 1), ("yesterday", -1), ("昨天", -1)];

/// The date that `text` begins with, and its length.
pub fn leading(text: &str, today: Date) -> Result<Option<(Date, usize)>> {
    if let Some((word, days)) = NEAR_DAYS.iter().find(|(word, _)| begins_with_word(text, word)) {
        return Ok(Some((today.saturating_add(days.days()), word.len())));
    }
    // This is how fend marks a date.
    let bare = text.strip_prefix('@').unwrap_or(text);
    let Some(found) = dates::leading(bare).find(|found| found.year.is_some() && found.day.is_some()) else {
        return Ok(None);
    };
    let written = &bare[..found.length];
    if goes_on(bare, found.length) || !is_meant_as_date(found, written) {
        return Ok(None);
    }
    if found.form == Form::YearLast {
        // Countries disagree about the order in 12/1/24, and it may be two divisions as well.
        return Err(format!(
            "{written} may be a date or a sum; write a date as YYYY-MM-DD, and a sum with spaces around its signs"
        ));
    }
    let date = found.date().ok_or_else(|| format!("there is no date {written}"))?;
    Ok(Some((date, text.len() - bare.len() + found.length)))
}

/// Three numbers with signs between them are more often a sum, as in 2024 - 3 - 5 or 4000/2/5.
fn is_meant_as_date(found: Written, written: &str) -> bool {
    let (year, month, day) = (found.year.unwrap_or_default(), found.month, found.day.unwrap_or_default());
    match found.form {
        Form::Chinese | Form::Named => found.fits_prose(),
        _ if written.contains(' ') || !found.has_usual_marks => false,
        Form::YearFirst => {
            let is_iso = written.len() == "2024-03-05".len() && written.contains('-') && month < 20;
            day < 40 && (is_iso || (1900..2200).contains(&year) && (1..=12).contains(&month))
        }
        Form::YearLast => (1800..2200).contains(&year) && (1..=12).contains(&month.min(day)) && month.max(day) <= 31,
    }
}

/// Whether the number that ends at `end` has more digits.
fn goes_on(text: &str, end: usize) -> bool {
    text[end..].trim_start_matches(['.', ',']).starts_with(|c: char| c.is_ascii_digit())
}
