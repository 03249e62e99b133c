//! Turns a cell into the value that is stored.

use rusqlite::types::ValueRef;

use super::number::{self, Number, Parsed};
use super::units::{self, Unit};
use super::{amounts, date, gaps};
use crate::Outcome;
use crate::insert::Inserter;

pub enum Conversion {
    Text,
    Number { decimal_comma: bool, unit: Option<Unit>, takes_bare: bool },
    Date { day_first: bool, with_time: bool },
    SerialDay,
}

impl Conversion {
    /// `scratch` spares an allocation for each date.
    #[inline]
    pub fn push(&self, cell: &str, is_exact: bool, scratch: &mut String, inserter: &mut Inserter<'_>) -> Outcome<()> {
        let (moment, with_time) = match *self {
            Self::Text if gaps::is_gap(cell) => return inserter.push(ValueRef::Null),
            Self::Text => return inserter.push_text(cell),
            Self::Number { decimal_comma, ref unit, takes_bare } => {
                return match amount(cell, is_exact, unit.as_deref(), takes_bare)[usize::from(decimal_comma)] {
                    Some(Number::Whole(number)) => inserter.push(ValueRef::Integer(number)),
                    Some(Number::Real(number)) => inserter.push(ValueRef::Real(number)),
                    None => inserter.push_gap(cell),
                };
            }
            Self::Date { with_time: false, .. } if cell.len() == 10 && date::parse_iso(cell).is_some() => {
                return inserter.push_text(cell);
            }
            Self::Date { day_first, with_time } => (date::parse(cell)[usize::from(day_first)], with_time),
            Self::SerialDay => {
                let [serial, _] = amount(cell, is_exact, None, true);
                (serial.and_then(|serial| date::from_serial(serial.as_real() as i64)), false)
            }
        };
        let Some(moment) = moment else { return inserter.push_gap(cell) };
        scratch.clear();
        moment.write(with_time, scratch);
        inserter.push_text(scratch)
    }
}

/// The cell's two readings, if it is a number in the column's unit.
#[inline]
pub fn amount(cell: &str, is_exact: bool, unit: Option<&str>, takes_bare: bool) -> [Option<Number>; 2] {
    match number::parse(cell, is_exact) {
        Parsed::Number { values, unit: None } if takes_bare || amounts::is_zero(values) => values,
        Parsed::Number { values, unit: Some(own) } if unit.is_some_and(|unit| units::same(unit, &own)) => values,
        _ => [None; 2],
    }
}
