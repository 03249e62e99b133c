//! Dates and times as people write them.

use std::fmt::Write;

use jiff::SignedDuration;
use jiff::civil::{Date, Time};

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
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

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

/// The text with a 9 for each digit.
pub fn pattern(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "9")
}

/// Only text that starts like 2024-03-05.
pub fn parse_iso(text: &str) -> Option<Moment> {
    let [a, b, c, d, b'-', e, f, b'-', g, h, rest @ ..] = text.as_bytes() else { return None };
    let value = |digits: &[&u8]| {
        digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + i32::from(**digit - b'0')))
    };
    let date = date(value(&[a, b, c, d])?, value(&[e, f])?, value(&[g, h])?)?;
    let (time, offset_minutes) = if rest.is_empty() { (None, None) } else { Scanner(text.get(10..)?).clock()? };
    Some(Moment { date, time, offset_minutes })
}

/// What it is with the month first and with the day first, where it can be read so.
pub fn parse(text: &str) -> [Option<Moment>; 2] {
    match parse_iso(text) {
        Some(moment) => [Some(moment); 2],
        None if (6..64).contains(&text.len()) && text.bytes().any(|byte| byte.is_ascii_digit()) => {
            written(text).unwrap_or_default()
        }
        None => [None; 2],
    }
}

/// The first day of a month such as 2024-03, 2024年3月 or Mar 2024.
pub fn parse_month(text: &str) -> Option<Moment> {
    let mut scanner = Scanner(text);
    let (first, mark, second) = (scanner.part()?, scanner.marks(), scanner.part()?);
    let (year, month) = match (first, second) {
        (Part::Digits { value: y, count: 4 }, Part::Digits { value: m, count: ..=2 }) if mark != "." => (y, m),
        (Part::Month(m), Part::Digits { value: y, count: 4 }) => (y, m),
        _ => return None,
    };
    Some(Moment {
        date: date(year, month, 1).filter(|_| matches!(scanner.0, "" | "月"))?,
        time: None,
        offset_minutes: None,
    })
}

/// A time of day alone, such as 9:30 or 2:15 PM.
pub fn parse_time(text: &str) -> Option<Time> {
    Scanner(text).clock()?.0
}

enum Part {
    Digits { value: i32, count: usize },
    Month(i32),
}

fn written(text: &str) -> Option<[Option<Moment>; 2]> {
    use Part::{Digits, Month};
    let mut scanner = Scanner(text);
    if scanner.name(&WEEKDAYS).is_some() {
        scanner.marks();
    }
    let (first, mark, second, next_mark, third) =
        (scanner.part()?, scanner.marks(), scanner.part()?, scanner.marks(), scanner.part()?);
    scanner.take(&["日", " 日", "号"]);
    let (time, offset_minutes) = scanner.clock()?;
    let is_alike = mark == next_mark && matches!(mark, "-" | "/" | ".");
    let dates = match (first, second, third) {
        (Digits { value: y, count: 4 }, Digits { value: m, count: ..=2 }, Digits { value: d, count: ..=2 })
            if is_alike || (mark, next_mark) == ("年", "月") =>
        {
            [date(y, m, d); 2]
        }
        (Digits { value: a, count: i @ ..=2 }, Digits { value: b, count: j @ ..=2 }, Digits { value: y, count })
            // 1.2.10 is a version.
            if is_alike && (count == 4 || mark == "/" || i + j == 4) =>
        {
            [date(year(y, count)?, a, b), date(year(y, count)?, b, a)]
        }
        (Digits { value: y, count: 4 }, Month(m), Digits { value: d, count: ..=2 }) => [date(y, m, d); 2],
        (Digits { value: d, count: ..=2 }, Month(m), Digits { value: y, count })
        | (Month(m), Digits { value: d, count: ..=2 }, Digits { value: y, count }) => [date(year(y, count)?, m, d); 2],
        _ => return None,
    };
    Some(dates.map(|date| date.map(|date| Moment { date, time, offset_minutes })))
}

/// Two digits mean 1969 to 2068, as in POSIX.
fn year(value: i32, digits: usize) -> Option<i32> {
    match digits {
        2 => Some(value + if value < 69 { 2000 } else { 1900 }),
        4 => Some(value),
        _ => None,
    }
}

fn date(year: i32, month: i32, day: i32) -> Option<Date> {
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// A day written as 20240305.
pub fn from_digits(number: i64) -> Option<Moment> {
    let number = i32::try_from(number).ok().filter(|number| (19_000_101..21_000_101).contains(number))?;
    Some(Moment { date: date(number / 10_000, number / 100 % 100, number % 100)?, time: None, offset_minutes: None })
}

/// The same, or Excel's number for a day from 1954 to 2064.
pub fn from_number(number: i64) -> Option<Moment> {
    if !(20_000..60_000).contains(&number) {
        return from_digits(number);
    }
    let date = jiff::civil::date(1899, 12, 30).checked_add(SignedDuration::from_hours(number * 24)).ok()?;
    Some(Moment { date, time: None, offset_minutes: None })
}

/// Whether [`from_number`] may read it. This is quick enough to ask of every number.
pub fn may_be_day(number: i64) -> bool {
    (20_000..60_000).contains(&number) || from_digits(number).is_some()
}

/// The text that is still to be read.
struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    fn run(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (run, rest) = self.0.split_at(self.0.find(|c| !belongs(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        run
    }

    fn take(&mut self, choices: &[&str]) -> bool {
        let starts = |choice: &&&str| self.0.get(..choice.len()).is_some_and(|s| s.eq_ignore_ascii_case(choice));
        choices.iter().find(starts).inspect(|choice| self.0 = &self.0[choice.len()..]).is_some()
    }

    fn marks(&mut self) -> &'a str {
        self.run(|c| matches!(c, '-' | '/' | '.' | ',' | ' ' | '\u{a0}' | '年' | '月')).trim()
    }

    fn digits(&mut self) -> Option<(i32, usize)> {
        let digits = self.run(|c| c.is_ascii_digit());
        Some((digits.parse().ok()?, digits.len()))
    }

    /// The position, from 1, of the name that the next word is or shortens.
    fn name(&mut self, names: &[&str]) -> Option<i32> {
        let mut ahead = Scanner(self.0);
        let word = ahead.run(|c| c.is_ascii_alphabetic());
        let is_short_for = |name: &str| name.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
        let (position, _) = (1..).zip(names).find(|(_, name)| word.len() >= 3 && is_short_for(name))?;
        self.0 = ahead.0;
        Some(position)
    }

    fn part(&mut self) -> Option<Part> {
        if let Some(month) = self.name(&MONTHS) {
            return Some(Part::Month(month));
        }
        let (value, count) = self.digits()?;
        self.take(&["st", "nd", "rd", "th"]);
        Some(Part::Digits { value, count })
    }

    /// The time and zone, if any. None if anything else follows the date.
    fn clock(mut self) -> Option<(Option<Time>, Option<i32>)> {
        if self.0.is_empty() {
            return Some((None, None));
        }
        self.run(|c| c == 'T' || c == ',' || c.is_whitespace());
        let (mut is_morning, mut is_afternoon) = (self.take(&["上午"]), self.take(&["下午"]));
        self.run(char::is_whitespace);
        let (hour, _) = self.digits()?;
        let (minute, _) = self.take(&[":", "：", "时", "点"]).then(|| self.digits())??;
        let has_seconds = self.0 != "分" && self.take(&[":", "：", "分"]);
        let second = if has_seconds { self.digits()?.0 } else { 0 };
        let fraction = if has_seconds && self.take(&[".", ","]) { self.run(|c| c.is_ascii_digit()) } else { "" };
        let nanoseconds =
            fraction.bytes().chain([b'0'; 9]).take(9).fold(0, |n, digit| n * 10 + i32::from(digit - b'0'));
        self.take(&["分", "秒"]);
        self.run(char::is_whitespace);
        is_morning |= self.take(&["am", "a.m."]);
        is_afternoon |= self.take(&["pm", "p.m."]);
        let hour = match hour {
            12 if is_morning => 0,
            ..12 if is_afternoon => hour + 12,
            _ => hour,
        };
        let time = Time::new(hour.try_into().ok()?, minute.try_into().ok()?, second.try_into().ok()?, nanoseconds);
        Some((Some(time.ok()?), self.zone()?))
    }

    fn zone(mut self) -> Option<Option<i32>> {
        self.run(char::is_whitespace);
        let mut offset = self.take(&["Z", "UTC", "GMT"]).then_some(0);
        let sign = if self.0.starts_with('-') { -1 } else { 1 };
        if self.take(&["+", "-"]) {
            let (hours, minutes) = match self.digits()? {
                (both, 4) => (both / 100, both % 100),
                (hours, _) => (hours, if self.take(&[":"]) { self.digits()?.0 } else { 0 }),
            };
            offset = Some((hours < 24 && minutes < 60).then(|| sign * (hours * 60 + minutes))?);
        }
        self.0.is_empty().then_some(offset)
    }
}
