//! Turns a cell into the value that is stored.

use rusqlite::types::ValueRef;

use super::date::Moment;
use super::number::{self, Number, Parsed};
use super::units::{self, Unit};
use super::{amounts, date, gaps};
use crate::Outcome;
use crate::insert::Inserter;

/// What a profile found a cell to be, so that the commonest cells are parsed once.
#[derive(Clone, Copy)]
pub enum Known {
    Bare([Option<Number>; 2]),
    IsoDay,
    Nothing,
}

#[derive(PartialEq)]
pub enum Conversion {
    Text,
    Number {
        decimal_comma: bool,
        measure: Measure,
    },
    /// With `is_past`, the year 55 is 1955 and not 2055.
    Date {
        day_first: bool,
        with_time: bool,
        is_past: bool,
    },
    DayNumber,
}

/// Which numbers a column takes.
#[derive(Default, PartialEq)]
pub struct Measure {
    pub unit: Option<Unit>,
    pub takes_bare: bool,
    /// K, M and B are thousands, millions and billions here.
    pub reads_letters: bool,
}

impl Measure {
    /// The cell's two readings, if it is such a number.
    pub fn read(&self, cell: &str, is_exact: bool) -> [Option<Number>; 2] {
        let Parsed::Number { values, unit, .. } = number::parse(cell, is_exact) else { return [None; 2] };
        match unit {
            None if self.takes_bare || amounts::is_zero(values) => values,
            Some(own) if self.unit.as_ref().is_some_and(|unit| units::same(unit, &own)) => values,
            Some(own) if self.reads_letters => values.map(|value| value?.times_ten_to(units::power_of_letter(&own)?)),
            _ => [None; 2],
        }
    }
}

impl Conversion {
    #[inline(always)]
    pub fn push_known(&self, known: Known, cell: &str, inserter: &mut Inserter<'_>) -> Outcome<()> {
        match (self, known) {
            (Self::Number { decimal_comma, measure: Measure { takes_bare: true, .. } }, Known::Bare(numbers)) => {
                push_number(numbers[usize::from(*decimal_comma)], cell, inserter)
            }
            (Self::Date { with_time: false, .. }, Known::IsoDay) => inserter.push_text(cell),
            (Self::Text, _) if !gaps::is_gap(cell) => inserter.push_text(cell),
            _ => self.push(cell, false, inserter),
        }
    }

    pub fn push(&self, cell: &str, is_exact: bool, inserter: &mut Inserter<'_>) -> Outcome<()> {
        let (moment, with_time) = match *self {
            Self::Text if gaps::is_gap(cell) => return inserter.push(ValueRef::Null),
            Self::Text => return inserter.push_text(cell),
            Self::Number { decimal_comma, ref measure } => {
                return push_number(measure.read(cell, is_exact)[usize::from(decimal_comma)], cell, inserter);
            }
            Self::Date { with_time: false, .. } if cell.len() == 10 && date::parse_iso(cell).is_some() => {
                return inserter.push_text(cell);
            }
            Self::Date { day_first, with_time, is_past } => {
                let moment = date::parse(cell)[usize::from(day_first)];
                (moment.map(|moment| if is_past { in_the_past(moment, cell) } else { moment }), with_time)
            }
            Self::DayNumber => {
                let [number, _] = Measure { takes_bare: true, ..Measure::default() }.read(cell, is_exact);
                (number.and_then(|number| date::from_number(number.as_real() as i64)), false)
            }
        };
        let Some(moment) = moment else { return inserter.push_gap(cell) };
        let mut iso = String::with_capacity(32);
        moment.write(with_time, &mut iso);
        inserter.push_text(&iso)
    }
}

#[inline(always)]
fn push_number(number: Option<Number>, cell: &str, inserter: &mut Inserter<'_>) -> Outcome<()> {
    match number {
        Some(Number::Whole(number)) => inserter.push(ValueRef::Integer(number)),
        Some(Number::Real(number)) => inserter.push(ValueRef::Real(number)),
        None => inserter.push_gap(cell),
    }
}

fn in_the_past(moment: Moment, cell: &str) -> Moment {
    let year = moment.date.year();
    let is_guessed_ahead = !cell.contains(&year.to_string()) && year > jiff::ZonedDateTime::now().year();
    let date = moment.date.with().year(year - 100).build().ok().filter(|_| is_guessed_ahead);
    Moment { date: date.unwrap_or(moment.date), ..moment }
}
