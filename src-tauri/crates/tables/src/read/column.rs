//! Decides what a column holds, after seeing every one of its cells.

use footnote_protocol::table::{Column, ColumnKind, Ground, Reading, TableNote};
use rusqlite::types::ValueRef;

use super::codes::CodeSigns;
use super::date::{self, Moment};
use super::number::{self, Number, Parsed};
use super::spellings::Spellings;
use crate::insert::Inserter;
use crate::names::shortened;
use crate::{Outcome, values};

/// Excel's numbers for the days from 1954 to 2064.
const SERIAL_DAYS: std::ops::Range<i64> = 20_000..60_000;
/// After this many values with no number or date among them, a column is text and needs no note.
const PLAINLY_TEXT: u64 = 1_000;

fn is_gap(cell: &str) -> bool {
    matches!(cell, "" | "N/A" | "n/a" | "#N/A" | "NULL" | "null" | "NaN" | "\\N")
}

/// In a column of text these may be meant: NA is Namibia.
#[inline]
pub fn is_gap_among_values(cell: &str) -> bool {
    !cell.as_bytes().first().is_some_and(u8::is_ascii_digit) && is_word_for_gap(cell)
}

#[rustfmt::skip]
fn is_word_for_gap(cell: &str) -> bool {
    is_gap(cell) || matches!(
        cell,
        "NA" | "na" | "N.A." | "n.a." | "N/a" | "<NA>" | "nan" | "NaT" | "None" | "none" | "Null" | "nil" | "missing"
            | "-" | "--" | "---" | "–" | "—" | "——" | "." | ".." | "..." | "…" | "?" | "/" | "无" | "暂无" | "缺失"
            | "#DIV/0!" | "#VALUE!" | "#REF!" | "#NUM!" | "#NAME?" | "#NULL!"
    )
}

/// How the cells fare under one way of reading them.
#[derive(Clone, Default)]
struct Fit {
    count: u64,
    first_misfit: Option<String>,
    /// Some number has a fraction, or some date a time of day.
    is_fine_grained: bool,
}

impl Fit {
    #[inline]
    fn see(&mut self, cell: &str, is_fine_grained: Option<bool>) {
        match is_fine_grained {
            Some(is_fine_grained) => {
                self.count += 1;
                self.is_fine_grained |= is_fine_grained;
            }
            None if self.first_misfit.is_none() => self.keep_misfit(cell),
            None => {}
        }
    }

    #[cold]
    fn keep_misfit(&mut self, cell: &str) {
        self.first_misfit = Some(shortened(cell, 60));
    }
}

#[derive(Clone, Default)]
struct Trend {
    last: Option<Moment>,
    rises: bool,
    falls: bool,
}

impl Trend {
    fn see(&mut self, moment: Moment) {
        if !self.is_in_order() {
            return;
        }
        let last = self.last.replace(moment).unwrap_or(moment);
        self.rises |= moment > last;
        self.falls |= moment < last;
    }

    fn is_in_order(&self) -> bool {
        !(self.rises && self.falls)
    }
}

/// Each pair holds the usual reading (decimal point, month first) and then the other.
#[derive(Clone, Default)]
pub struct Profile {
    /// Some cell has something in it, if only a sign for a gap.
    pub is_used: bool,
    values: u64,
    numbers: [Fit; 2],
    dates: [Fit; 2],
    trends: [Trend; 2],
    /// The first cell whose two readings differ.
    ambiguous: Option<String>,
    unit: Option<&'static str>,
    has_bare_number: bool,
    has_codes: bool,
    code_signs: CodeSigns,
    serial_days: u64,
    sums: [f64; 2],
    spellings: Spellings,
    /// No number or date has been among its first values.
    is_plainly_text: bool,
}

/// What the user chose, and what the file's clear columns and its separator suggest.
pub struct Habits {
    chosen: Reading,
    decimal_comma: Option<bool>,
    day_first: Option<bool>,
}

impl Habits {
    pub fn of(profiles: &[Profile], separator: Option<u8>, chosen: Reading) -> Self {
        let agreed = |fits: fn(&Profile) -> &[Fit; 2]| {
            let clear = profiles.iter().map(|profile| profile.holding(fits(profile))).filter(|[a, b]| a != b);
            let votes: Vec<_> = clear.map(|[_, other]| other).collect();
            votes.first().copied().filter(|first| votes.iter().all(|vote| vote == first))
        };
        let by_separator = separator.filter(|sign| b",;".contains(sign)).map(|sign| sign == b';');
        let decimal_comma = agreed(|profile| &profile.numbers).or(by_separator);
        // Where the comma is the decimal mark, the day comes first.
        let day_first = agreed(|profile| &profile.dates).or(decimal_comma.filter(|&comma| comma));
        Self { chosen, decimal_comma, day_first }
    }
}

impl Profile {
    pub fn see(&mut self, cell: &str, is_exact: bool) {
        self.is_used |= !cell.is_empty();
        if self.is_plainly_text {
            return self.spellings.see(cell);
        }
        if is_gap_among_values(cell) {
            return;
        }
        self.values += 1;
        if let Some(moment) = date::parse_iso(cell) {
            return self.see_dates(cell, [Some(moment); 2]);
        }
        match number::parse(cell, is_exact) {
            Parsed::Number { values, unit } if self.accepts(unit, values) => {
                if !is_exact && unit.is_none() && matches!(values[0], Some(Number::Real(_))) {
                    self.code_signs.see(cell);
                }
                return self.see_numbers(cell, values);
            }
            Parsed::Number { .. } => self.see_dates(cell, [None; 2]),
            Parsed::Code => {
                self.has_codes = true;
                self.see_dates(cell, [None; 2]);
            }
            Parsed::Other => self.see_dates(cell, date::parse(cell)),
        }
        self.spellings.see(cell);
        self.is_plainly_text =
            self.values >= PLAINLY_TEXT && self.numbers.iter().chain(&self.dates).all(|fit| fit.count == 0);
    }

    /// For a row that was held back, and so says nothing about the order of the dates.
    pub fn see_out_of_turn(&mut self, cell: &str, is_exact: bool) {
        let trends = self.trends.clone();
        self.see(cell, is_exact);
        self.trends = trends;
    }

    #[inline]
    fn see_numbers(&mut self, cell: &str, numbers: [Option<Number>; 2]) {
        for (way, number) in numbers.into_iter().enumerate() {
            self.numbers[way].see(cell, number.map(|number| matches!(number, Number::Real(_))));
            self.dates[way].see(cell, None);
            self.sums[way] += number.map_or(0.0, Number::as_real);
        }
        self.serial_days += u64::from(matches!(numbers[0], Some(Number::Whole(n)) if SERIAL_DAYS.contains(&n)));
        if matches!(numbers, [Some(a), Some(b)] if a != b) && self.ambiguous.is_none() {
            self.ambiguous = Some(cell.into());
        }
    }

    fn see_dates(&mut self, cell: &str, dates: [Option<Moment>; 2]) {
        for (way, moment) in dates.iter().enumerate() {
            self.numbers[way].see(cell, None);
            self.dates[way].see(cell, moment.map(|moment| moment.has_time_of_day()));
            if let Some(moment) = moment {
                self.trends[way].see(*moment);
            }
        }
        if matches!(dates, [Some(a), Some(b)] if a.date != b.date) && self.ambiguous.is_none() {
            self.ambiguous = Some(cell.into());
        }
    }

    /// All its values are numbers, or all are dates.
    pub fn is_typed(&self) -> bool {
        self.holding(&self.numbers).contains(&true) || self.holding(&self.dates).contains(&true)
    }

    /// Whether `cell` is the sum of the column, give or take rounding. None where that would show nothing.
    pub fn sums_to(&self, cell: &str, is_exact: bool) -> Option<bool> {
        let Parsed::Number { values, .. } = number::parse(cell, is_exact) else { return None };
        let is_near = |total: f64, sum: f64| (total - sum).abs() <= sum.abs() * 1e-4;
        let is_sum = values.iter().zip(self.sums).any(|(total, sum)| total.is_some_and(|t| is_near(t.as_real(), sum)));
        (self.values > 1 && self.sums != [0.0; 2]).then_some(is_sum)
    }

    /// Dollars and euros do not add up, nor do 15% and 0.2. A currency is often written on the first row alone.
    fn accepts(&mut self, unit: Option<&'static str>, [point, comma]: [Option<Number>; 2]) -> bool {
        let is_scale = |unit| matches!(unit, Some("%" | "‰" | "万元" | "亿元"));
        match unit {
            None if point.or(comma).is_some_and(|number| number.as_real() == 0.0) => true,
            None => {
                self.has_bare_number = true;
                !is_scale(self.unit)
            }
            Some(_) if self.unit.is_none() && is_scale(unit) && self.has_bare_number => false,
            Some(unit) => *self.unit.get_or_insert(unit) == unit,
        }
    }

    fn holding(&self, fits: &[Fit; 2]) -> [bool; 2] {
        fits.each_ref().map(|fit| self.values > 0 && fit.count == self.values)
    }

    pub fn decide(&self, name: &str, habits: &Habits, notes: &mut Vec<TableNote>) -> (Column, Conversion) {
        let (kind, conversion) = match (self.holding(&self.numbers), self.holding(&self.dates)) {
            ([false, false], [false, false]) => {
                notes.extend(self.mixed_note(name).or_else(|| self.spellings.note(name)));
                (ColumnKind::Text, Conversion::Text)
            }
            ([false, false], [month_first, day_first]) => {
                let day_first = if month_first && day_first { self.day_first(name, habits, notes) } else { day_first };
                let with_time = self.dates[usize::from(day_first)].is_fine_grained;
                (
                    if with_time { ColumnKind::DateTime } else { ColumnKind::Date },
                    Conversion::Date { day_first, with_time },
                )
            }
            _ if self.code_signs.shows_codes(name) => (ColumnKind::Text, Conversion::Text),
            _ if self.serial_days == self.values && self.unit.is_none() && names_a_date(name) => {
                (ColumnKind::Date, Conversion::SerialDay)
            }
            ([point, comma], _) => {
                let decimal_comma = if point && comma { self.decimal_comma(name, habits, notes) } else { comma };
                let is_real = self.numbers[usize::from(decimal_comma)].is_fine_grained;
                (if is_real { ColumnKind::Real } else { ColumnKind::Integer }, Conversion::Number { decimal_comma })
            }
        };
        let unit = self.unit.filter(|_| matches!(conversion, Conversion::Number { .. })).map(String::from);
        (Column { unit, ..values::column(name, kind) }, conversion)
    }

    fn decimal_comma(&self, name: &str, habits: &Habits, notes: &mut Vec<TableNote>) -> bool {
        let Some(example) = self.ambiguous.clone() else { return false };
        let (comma, why) = match (habits.chosen.decimal_comma, habits.decimal_comma) {
            (Some(comma), _) => (comma, Ground::Chosen),
            (_, Some(comma)) => (comma, Ground::RestOfFile),
            _ => (false, Ground::Usual),
        };
        let column = name.into();
        notes.push(match comma {
            true => TableNote::DecimalComma { column, example, why },
            false => TableNote::DecimalPoint { column, example, why },
        });
        comma
    }

    fn day_first(&self, name: &str, habits: &Habits, notes: &mut Vec<TableNote>) -> bool {
        let Some(example) = self.ambiguous.clone() else { return false };
        let in_order = self.trends.each_ref().map(Trend::is_in_order);
        let (day_first, why) = match (habits.chosen.day_first, habits.day_first) {
            (Some(day_first), _) => (day_first, Ground::Chosen),
            (_, Some(day_first)) => (day_first, Ground::RestOfFile),
            _ if in_order[0] != in_order[1] => (in_order[1], Ground::Regular),
            _ => (!example.contains('/'), Ground::Usual),
        };
        let column = name.into();
        notes.push(match day_first {
            true => TableNote::DayFirst { column, example, why },
            false => TableNote::MonthFirst { column, example, why },
        });
        day_first
    }

    fn mixed_note(&self, name: &str) -> Option<TableNote> {
        let best = self.numbers.iter().chain(&self.dates).rev().max_by_key(|fit| fit.count)?;
        let (count, example) = (self.values - best.count, best.first_misfit.clone()?);
        (!self.has_codes && count <= best.count).then(|| TableNote::MixedColumn { column: name.into(), count, example })
    }
}

fn names_a_date(name: &str) -> bool {
    let name = name.to_lowercase();
    let last_word = name.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // "Sales to date" is an amount.
    name.ends_with("日期") || (last_word == "date" && !name.replace(['_', '-'], " ").ends_with("to date"))
}

/// Turns a cell into the value that is stored.
#[derive(Clone, Copy)]
pub enum Conversion {
    Text,
    Number { decimal_comma: bool },
    Date { day_first: bool, with_time: bool },
    SerialDay,
}

impl Conversion {
    /// The profile has seen every cell, so one that does not parse is a gap.
    #[inline]
    pub fn push(self, cell: &str, is_exact: bool, scratch: &mut String, inserter: &mut Inserter<'_>) -> Outcome<()> {
        let number = |decimal_comma: bool| match number::parse(cell, is_exact) {
            Parsed::Number { values, .. } => values[usize::from(decimal_comma)],
            _ => None,
        };
        let (moment, with_time) = match self {
            Self::Text if is_gap(cell) => return inserter.push(ValueRef::Null),
            Self::Text => return inserter.push_text(cell),
            Self::Number { decimal_comma } => {
                return inserter.push(match number(decimal_comma) {
                    Some(Number::Whole(number)) => ValueRef::Integer(number),
                    Some(Number::Real(number)) => ValueRef::Real(number),
                    None => ValueRef::Null,
                });
            }
            Self::Date { with_time: false, .. } if cell.len() == 10 && date::parse_iso(cell).is_some() => {
                return inserter.push_text(cell);
            }
            Self::Date { day_first, with_time } => (date::parse(cell)[usize::from(day_first)], with_time),
            Self::SerialDay => (number(false).and_then(|serial| date::from_serial(serial.as_real() as i64)), false),
        };
        let Some(moment) = moment else { return inserter.push(ValueRef::Null) };
        scratch.clear();
        moment.write(with_time, scratch);
        inserter.push_text(scratch)
    }
}
