//! Finds the date that a text begins with. This is the one list of the spellings that Footnote knows.

use jiff::civil::Date;

use super::scanner::Part::{self, Digits, Month};
use super::scanner::{MonthName, Scanner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It is written like 2024-03-05.
    YearFirst,
    /// It is written like 3/5/2024, where countries disagree about the order. The first number is given as the month.
    YearLast,
    /// It is written like 2024年3月5日.
    Chinese,
    /// The month has a name.
    Named,
}

/// A date as it is written. Its numbers are not checked, so the caller can tell a wrong date from no date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    pub year: Option<i32>,
    pub month: i32,
    pub day: Option<i32>,
    pub form: Form,
    pub month_name: MonthName,
    /// Whether the marks between its parts are those that a sentence would have. In "15. March" they are not.
    pub has_usual_marks: bool,
    pub has_short_year: bool,
    /// How many bytes of the text it takes.
    pub length: usize,
}

impl Written {
    /// Whether a sentence would spell a date so. Other spellings, such as 5-Mar-24, are safe only where a date is expected.
    pub fn fits_prose(self) -> bool {
        self.has_usual_marks && self.month_name == MonthName::Usual && !self.has_short_year
    }

    /// Returns None if a part is missing, or if there is no such day.
    pub fn date(self) -> Option<Date> {
        checked_date(self.year?, self.month, self.day?)
    }

    /// Takes the month for the day, and the day for the month.
    pub fn swapped(self) -> Option<Self> {
        Some(Self { month: self.day?, day: Some(self.month), ..self })
    }
}

/// Returns the ways in which `text` begins with a date: first with three parts, and then with two.
pub fn leading(text: &str) -> impl Iterator<Item = Written> {
    readings(text).into_iter().flatten().flatten()
}

pub(super) fn checked_date(year: i32, month: i32, day: i32) -> Option<Date> {
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn readings(text: &str) -> Option<[Option<Written>; 2]> {
    let mut scanner = Scanner(text);
    let (first, gap, second) = (scanner.part()?, scanner.gap(), scanner.part()?);
    let of_two = two_parts(first, gap, second).and_then(|found| ended(found, text, scanner));
    let next_gap = scanner.gap();
    let of_three = scanner.part().and_then(|third| three_parts([first, second, third], [gap, next_gap]));
    Some([of_three.and_then(|found| ended(found, text, scanner)), of_two])
}

/// Gives the date its length, which takes in the character that ends a Chinese date.
fn ended(mut found: Written, text: &str, mut rest: Scanner<'_>) -> Option<Written> {
    let is_closed = rest.take_after_spaces(if found.day.is_some() { &["日", "号"] } else { &["月"] });
    if found.form == Form::Chinese && !is_closed {
        // "3月5" goes on in too many other ways, such as 3月5家.
        found.year?;
        found.has_usual_marks = found.day.is_some();
    }
    Some(Written { length: text.len() - rest.0.len(), ..found })
}

fn two_parts(first: Part, gap: &str, second: Part) -> Option<Written> {
    let month_name = name_among(&[first, second]);
    let (year, month, day, form, has_usual_marks) = match (first, second) {
        (Digits { value: year, count: 4 }, Digits { value: month, count: ..=2 }) => match gap {
            "年" => (Some(year), month, None, Form::Chinese, true),
            "-" | "/" | "" => (Some(year), month, None, Form::YearFirst, false),
            _ => return None,
        },
        (Digits { value: month, count: ..=2 }, Digits { value: day, count: ..=2 }) if gap == "月" => {
            (None, month, Some(day), Form::Chinese, true)
        }
        (Month { value: month, .. }, Digits { value: year, count: 4 }) => {
            (Some(year), month, None, Form::Named, matches!(gap, "" | "." | "," | ".," | "of"))
        }
        (Digits { value: day, count: ..=2 }, Month { value: month, .. }) => {
            (None, month, Some(day), Form::Named, matches!(gap, "" | "of"))
        }
        (Month { value: month, .. }, Digits { value: day, count: ..=2 }) => {
            (None, month, Some(day), Form::Named, matches!(gap, "" | "."))
        }
        _ => return None,
    };
    Some(Written { year, month, day, form, month_name, has_usual_marks, has_short_year: false, length: 0 })
}

fn three_parts(parts: [Part; 3], gaps: [&str; 2]) -> Option<Written> {
    let month_name = name_among(&parts);
    let has_like_marks = gaps[0] == gaps[1] && matches!(gaps[0], "-" | "/" | ".");
    let (year, month, day, form, has_usual_marks) = match parts {
        [year @ Digits { count: 4, .. }, Digits { value: month, count: ..=2 }, Digits { value: day, count: ..=2 }] => {
            match gaps {
                ["年", "月"] => (year, month, day, Form::Chinese, true),
                ["-" | "/" | "." | "年", "-" | "/" | "." | "月"] => {
                    (year, month, day, Form::YearFirst, has_like_marks)
                }
                _ => return None,
            }
        }
        [Digits { value: month, count: ..=2 }, Digits { value: day, count: ..=2 }, year] if has_like_marks => {
            (year, month, day, Form::YearLast, true)
        }
        [year @ Digits { count: 4, .. }, Month { value: month, .. }, Digits { value: day, count: ..=2 }] => {
            (year, month, day, Form::Named, false)
        }
        [Digits { value: day, count: ..=2 }, Month { value: month, .. }, year] => {
            let has_usual_gaps = matches!(gaps, ["" | "of" | "-", "" | "." | "," | ".," | "-" | ".-"]);
            (year, month, day, Form::Named, has_usual_gaps)
        }
        [Month { value: month, .. }, Digits { value: day, count: ..=2 }, year] => {
            (year, month, day, Form::Named, matches!(gaps, ["" | ".", "" | ","]))
        }
        _ => return None,
    };
    // Two digits mean a year from 1969 to 2068, as in POSIX.
    let (year, has_short_year) = match year {
        Digits { value, count: 4 } => (value, false),
        Digits { value: value @ ..69, count: 2 } => (2000 + value, true),
        Digits { value, count: 2 } => (1900 + value, true),
        _ => return None,
    };
    Some(Written {
        year: Some(year),
        month,
        day: Some(day),
        form,
        month_name,
        has_usual_marks,
        has_short_year,
        length: 0,
    })
}

fn name_among(parts: &[Part]) -> MonthName {
    let name = parts.iter().find_map(|part| if let Month { name, .. } = part { Some(*name) } else { None });
    name.unwrap_or(MonthName::Usual)
}
