//! Dates, in the spellings that cannot be misread.

use std::sync::LazyLock;

use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

use super::regex;
use super::words::begins_with_word;
use crate::Result;

const MONTH: &str = "(?i-u:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*";
const NEAR_DAYS: [(&str, i32); 6] =
    [("today", 0), ("今天", 0), ("tomorrow", 1), ("明天", 1), ("yesterday", -1), ("昨天", -1)];

/// The date that `text` begins with, and its length.
pub fn leading(text: &str, today: Date) -> Result<Option<(Date, usize)>> {
    static SPELLINGS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        [
            "^@?(?<year>[0-9]{4})-(?<month>[01][0-9])-(?<day>[0-3][0-9])".into(),
            "^(?<year>(?:19|20|21)[0-9]{2})[-/.](?<month>1[0-2]|0?[1-9])[-/.](?<day>[0-3]?[0-9])".into(),
            "^(?<year>[0-9]{4}) ?年 ?(?<month>[0-9]{1,2}) ?月 ?(?<day>[0-9]{1,2}) ?[日号]".into(),
            format!(r"^(?<day>[0-9]{{1,2}})(?:st|nd|rd|th)?[ -](?<month>{MONTH})[.,]?[ -](?<year>[0-9]{{4}})"),
            format!(r"^(?<month>{MONTH})\.? (?<day>[0-9]{{1,2}})(?:st|nd|rd|th)?,? (?<year>[0-9]{{4}})"),
        ]
        .map(|pattern: String| regex(&pattern))
    });
    if let Some((word, days)) = NEAR_DAYS.iter().find(|(word, _)| begins_with_word(text, word)) {
        return Ok(Some((today.saturating_add(days.days()), word.len())));
    }
    if !may_hold_a_date(text) {
        return Ok(None);
    }
    let mut found = SPELLINGS.iter().filter_map(|spelling| spelling.captures(text));
    let Some(found) = found.find(|found| !goes_on(text, found[0].len())) else {
        return refuse_year_last(text).map(|()| None);
    };
    let plain =
        format!("{} {} {}", &found["year"], &found["month"], &found["day"]).to_lowercase().replace("sept ", "sep ");
    let date = ["%Y %m %d", "%Y %B %d", "%Y %b %d"].iter().find_map(|format| Date::strptime(format, &plain).ok());
    let date = date.ok_or_else(|| format!("there is no date {}", &found[0]))?;
    Ok(Some((date, found[0].len())))
}

/// The patterns take longer to compile than all else in a plain sum, and a date has three parts.
fn may_hold_a_date(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).nth(2).is_some()
}

/// Whether the number that ends at `end` has more digits.
fn goes_on(text: &str, end: usize) -> bool {
    text[end..].trim_start_matches(['.', ',']).starts_with(|c: char| c.is_ascii_digit())
}

/// Countries disagree about the order in 12/1/24, and it may be two divisions as well.
fn refuse_year_last(text: &str) -> Result<()> {
    static YEAR_LAST: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^([0-3]?[0-9])([-/.])([0-3]?[0-9])([-/.])(?:1[89]|2[01])?[0-9]{2}"));
    let Some(found) = YEAR_LAST.captures(text).filter(|found| found[2] == found[4] && !goes_on(text, found[0].len()))
    else {
        return Ok(());
    };
    let (first, second): (u8, u8) = (found[1].parse().unwrap_or(0), found[3].parse().unwrap_or(0));
    if !(1..=12).contains(&first.min(second)) || first.max(second) > 31 {
        return Ok(());
    }
    Err(format!(
        "{} may be a date or a sum; write a date as YYYY-MM-DD, and a sum with spaces around its signs",
        &found[0]
    ))
}
