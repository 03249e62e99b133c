//! The pieces that dates and times are made of.

use jiff::civil::Time;

use crate::half_width;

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

#[derive(Clone, Copy)]
pub enum Part {
    Digits { value: i32, count: usize },
    Month { value: i32, name: MonthName },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonthName {
    /// It is a number, or is spelled as an English sentence would have it.
    Usual,
    /// It is some other start of the English name, such as "Septem".
    Cut,
    /// Only its first three letters are English, as in "marzo". It may be no month at all.
    Foreign,
}

/// Holds the text that is still to be read.
#[derive(Clone, Copy)]
pub struct Scanner<'a>(pub &'a str);

impl<'a> Scanner<'a> {
    pub fn skip_weekday(&mut self) {
        let mut ahead = *self;
        if position_among(&WEEKDAYS, ahead.word()).is_some() {
            ahead.gap();
            *self = ahead;
        }
    }

    pub fn part(&mut self) -> Option<Part> {
        if self.0.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return month(self.word());
        }
        let (value, count) = self.digits()?;
        let mut ahead = *self;
        if ahead.take_after_spaces(&["st", "nd", "rd", "th"]) {
            let following = Scanner(ahead.0).word();
            if following.is_empty() || month(following).is_some() {
                *self = ahead;
            }
        }
        Some(Part::Digits { value, count })
    }

    /// Reads what stands between two parts, and returns it without the spaces around it.
    pub fn gap(&mut self) -> &'a str {
        let marks = self.run(|c| matches!(c, '-' | '/' | '.' | ',' | '年' | '月') || c.is_whitespace()).trim();
        let mut ahead = *self;
        if marks.is_empty() && ahead.word().eq_ignore_ascii_case("of") {
            self.0 = ahead.0.trim_start();
            return "of";
        }
        marks
    }

    /// Reads one of `choices` after any spaces. If none is there, it reads nothing.
    pub fn take_after_spaces(&mut self, choices: &[&str]) -> bool {
        let mut ahead = Scanner(self.0.trim_start());
        let is_there = ahead.take(choices);
        if is_there {
            *self = ahead;
        }
        is_there
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (run, rest) = self.0.split_at(self.0.find(|c| !belongs(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        run
    }

    fn take(&mut self, choices: &[&str]) -> bool {
        for choice in choices {
            if self.0.get(..choice.len()).is_some_and(|start| start.eq_ignore_ascii_case(choice)) {
                self.0 = &self.0[choice.len()..];
                return true;
            }
        }
        false
    }

    fn word(&mut self) -> &'a str {
        self.run(|c| c.is_ascii_alphabetic())
    }

    /// Returns the number, and how many digits it has.
    fn digits(&mut self) -> Option<(i32, usize)> {
        let (mut value, mut count) = (0_i32, 0);
        for digit in self.run(|c| half_width(c).is_ascii_digit()).chars() {
            value = value.checked_mul(10)?.checked_add(half_width(digit).to_digit(10)? as i32)?;
            count += 1;
        }
        (count > 0).then_some((value, count))
    }

    /// Reads the time and zone, if any. Returns None if anything else follows the date.
    pub fn clock(mut self) -> Option<(Option<Time>, Option<i32>)> {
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

fn month(word: &str) -> Option<Part> {
    let position = position_among(&MONTHS, word.get(..3)?)?;
    let name = match position_among(&MONTHS, word) {
        Some(_) if word.len() <= 4 || word.len() == MONTHS[position].len() => MonthName::Usual,
        Some(_) => MonthName::Cut,
        None => MonthName::Foreign,
    };
    Some(Part::Month { value: position as i32 + 1, name })
}

/// Finds the name that `word` is, or is short for.
fn position_among(names: &[&str], word: &str) -> Option<usize> {
    let is_short_for = |name: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    names.iter().position(is_short_for).filter(|_| word.len() >= 3)
}
