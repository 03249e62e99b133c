//! Reads a whole text, such as a table's cell, as a date with an optional time.

use std::fmt::Write;

use jiff::SignedDuration;
use jiff::civil::{Date, Time};

use super::scanner::{MonthName, Scanner};
use super::written::{Form, checked_date, leading};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub date: Date,
    pub time: Option<Time>,
    pub offset_minutes: Option<i32>,
}

impl Moment {
    pub fn has_time_of_day(&self) -> bool {
        self.offset_minutes.is_some() || self.time.is_some_and(|time| time != Time::midnight())
    }

    /// A date alone is its midnight. Zones count only if both have one; otherwise the clocks are taken as written.
    pub fn since(self, earlier: Self) -> SignedDuration {
        let clock = |moment: Self| moment.date.to_datetime(moment.time.unwrap_or_default());
        let ahead = self.offset_minutes.zip(earlier.offset_minutes).map_or(0, |(own, other)| own - other);
        clock(self).duration_since(clock(earlier)) - SignedDuration::from_mins(ahead.into())
    }

    pub fn to_iso(self) -> String {
        let mut text = String::new();
        self.write(self.time.is_some(), &mut text);
        text
    }

    /// Appends it in ISO 8601.
    pub fn write(&self, with_time: bool, out: &mut String) {
        // Writing to a string cannot fail.
        let _ = write!(out, "{}", self.date);
        if with_time {
            let _ = write!(out, "T{}", self.time.unwrap_or_default());
            let _ = match self.offset_minutes {
                None => Ok(()),
                Some(0) => write!(out, "Z"),
                Some(m) => write!(out, "{}{:02}:{:02}", if m < 0 { '-' } else { '+' }, m.abs() / 60, m.abs() % 60),
            };
        }
    }
}

/// Reads only text that starts like 2024-03-05. This is the quick way for the commonest spelling.
pub fn parse_iso(text: &str) -> Option<Moment> {
    let [a, b, c, d, b'-', e, f, b'-', g, h, rest @ ..] = text.as_bytes() else { return None };
    let value = |digits: &[&u8]| {
        digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + i32::from(**digit - b'0')))
    };
    let date = checked_date(value(&[a, b, c, d])?, value(&[e, f])?, value(&[g, h])?)?;
    let (time, offset_minutes) = if rest.is_empty() { (None, None) } else { Scanner(text.get(10..)?).clock()? };
    Some(Moment { date, time, offset_minutes })
}

/// Returns what the text means with the month first, and with the day first. Only a date like 3/4/2024 differs.
pub fn parse(text: &str) -> [Option<Moment>; 2] {
    match parse_iso(text) {
        Some(moment) => [Some(moment); 2],
        None if (6..64).contains(&text.len()) && text.bytes().any(|byte| byte.is_ascii_digit()) => {
            parse_other(text).unwrap_or_default()
        }
        None => [None; 2],
    }
}

/// Returns the first day of a month such as 2024-03, 2024年3月 or Mar 2024.
pub fn parse_month(text: &str) -> Option<Moment> {
    let month = leading(text)
        .find(|found| found.day.is_none() && found.length == text.len() && found.month_name != MonthName::Foreign)?;
    Some(Moment { date: checked_date(month.year?, month.month, 1)?, time: None, offset_minutes: None })
}

/// Reads a time of day alone, such as 9:30 or 2:15 PM.
pub fn parse_time(text: &str) -> Option<Time> {
    Scanner(text).clock()?.0
}

fn parse_other(text: &str) -> Option<[Option<Moment>; 2]> {
    let mut scanner = Scanner(text);
    scanner.skip_weekday();
    let found = leading(scanner.0).next()?;
    let (written, rest) = scanner.0.split_at(found.length);
    let is_date = match found.form {
        Form::YearFirst => found.has_usual_marks,
        // 1.2.10 is a version.
        Form::YearLast => {
            !found.has_short_year || written.contains('/') || written.matches(char::is_numeric).count() == 6
        }
        Form::Chinese | Form::Named => found.month_name != MonthName::Foreign,
    };
    if !is_date {
        return None;
    }
    let (time, offset_minutes) = Scanner(rest).clock()?;
    let dates = if found.form == Form::YearLast { [found.date(), found.swapped()?.date()] } else { [found.date(); 2] };
    Some(dates.map(|date| Some(Moment { date: date?, time, offset_minutes })))
}
