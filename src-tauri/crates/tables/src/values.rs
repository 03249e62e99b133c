//! Values that come with a type: from SQLite, or as JSON.

use footnote_protocol::table::{Column, ColumnKind};
use rusqlite::types::ValueRef;
use serde_json::Value;

use crate::Outcome;
use crate::insert::Inserter;
use crate::read::{date, fit, gaps};

pub fn column(name: &str, kind: ColumnKind) -> Column {
    Column { name: name.into(), kind, unit: None, meaning: String::new() }
}

/// Counts the values of each kind.
#[derive(Clone, Copy, Default)]
pub struct KindSeen {
    wholes: u64,
    reals: u64,
    dates: u64,
    times: u64,
    /// Text that marks a gap, such as N/A.
    marks: u64,
    texts: u64,
}

impl KindSeen {
    pub fn see(&mut self, value: ValueRef<'_>) {
        let count = match value {
            ValueRef::Null => return,
            ValueRef::Integer(_) => &mut self.wholes,
            ValueRef::Real(_) => &mut self.reals,
            ValueRef::Blob(_) => &mut self.texts,
            ValueRef::Text(bytes) => match str::from_utf8(bytes).map(|text| (text, date::parse_iso(text))) {
                Ok((_, Some(moment))) if moment.time.is_some() => &mut self.times,
                Ok((_, Some(_))) => &mut self.dates,
                Ok((text, None)) if gaps::is_gap_among_values(text) => &mut self.marks,
                _ => &mut self.texts,
            },
        };
        *count += 1;
    }

    /// The narrowest kind that holds every value.
    pub fn of_all(self) -> Option<ColumnKind> {
        self.kind(|count| count == self.values() + self.marks)
    }

    /// The kind of most values, as for the cells of a file.
    pub fn of_most(self) -> Option<ColumnKind> {
        self.kind(|count| fit::is_enough(count, self.values()))
    }

    fn values(self) -> u64 {
        self.wholes + self.reals + self.dates + self.times + self.texts
    }

    fn kind(self, is_enough: impl Fn(u64) -> bool) -> Option<ColumnKind> {
        if self.values() + self.marks == 0 {
            None
        } else if is_enough(self.wholes + self.reals) {
            Some(if self.reals > 0 { ColumnKind::Real } else { ColumnKind::Integer })
        } else if is_enough(self.dates + self.times) {
            Some(if self.times > 0 { ColumnKind::DateTime } else { ColumnKind::Date })
        } else {
            Some(ColumnKind::Text)
        }
    }
}

/// A value that does not suit `kind` becomes a gap.
pub fn push(inserter: &mut Inserter<'_>, value: ValueRef<'_>, kind: ColumnKind) -> Outcome<()> {
    use ColumnKind::{Date, DateTime, Integer, Real, Text};
    match (value, kind) {
        (ValueRef::Null, _) | (ValueRef::Text(_), Text) => inserter.push(value),
        (ValueRef::Integer(_) | ValueRef::Real(_), Integer | Real) => inserter.push(value),
        (_, Text) => inserter.push_text(&text(value)),
        _ => match (text(value), kind) {
            (cell, Integer | Real) if let Some(number) = plain_number(&cell) => inserter.push((&number).into()),
            // SQLite writes a space where ISO 8601 has a T.
            (cell, Date | DateTime) if date::parse_iso(&cell).is_some() && cell.get(10..11) == Some(" ") => {
                inserter.push_text(&cell.replacen(' ', "T", 1))
            }
            (cell, Date | DateTime) if date::parse_iso(&cell).is_some() => inserter.push_text(&cell),
            (cell, _) => inserter.push_gap(&cell),
        },
    }
}

pub fn push_json(inserter: &mut Inserter<'_>, value: &Value, kind: ColumnKind) -> Outcome<()> {
    match value {
        Value::Null => inserter.push(ValueRef::Null),
        // JSON has no number for these.
        Value::String(text) if kind == ColumnKind::Real && text == "inf" => {
            inserter.push(ValueRef::Real(f64::INFINITY))
        }
        Value::String(text) if kind == ColumnKind::Real && text == "-inf" => {
            inserter.push(ValueRef::Real(f64::NEG_INFINITY))
        }
        Value::String(text) => push(inserter, ValueRef::Text(text.as_bytes()), kind),
        Value::Number(number) => {
            let value = number.as_i64().map(ValueRef::Integer).or(number.as_f64().map(ValueRef::Real));
            push(inserter, value.unwrap_or(ValueRef::Null), kind)
        }
        other => push(inserter, ValueRef::Text(other.to_string().as_bytes()), kind),
    }
}

/// A number as SQL writes it. Text such as `1,200` has two readings, so it is not one.
pub fn plain_number(text: &str) -> Option<rusqlite::types::Value> {
    let real = || text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    text.trim().parse::<i64>().ok().map(Into::into).or_else(|| real().map(Into::into))
}

pub fn json(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) if number.is_finite() => number.into(),
        _ => text(value).into(),
    }
}

/// Exact: a real reads back as the same real.
pub fn text(value: ValueRef<'_>) -> String {
    match value {
        ValueRef::Null => String::new(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => format!("{number:?}"),
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        ValueRef::Blob(bytes) => {
            let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
            digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
        }
    }
}

/// About what it takes in memory.
pub fn size(value: ValueRef<'_>) -> usize {
    size_of::<rusqlite::types::Value>()
        + match value {
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => bytes.len(),
            _ => 0,
        }
}
