//! Values that come with a type: from SQLite, or as JSON.

use footnote_protocol::table::{Column, ColumnKind};
use rusqlite::types::ValueRef;
use serde_json::Value;

use crate::Outcome;
use crate::insert::Inserter;
use crate::read::date;

pub fn column(name: &str, kind: ColumnKind) -> Column {
    Column { name: name.into(), kind, unit: None, meaning: String::new() }
}

/// The narrowest kind that holds every value seen so far.
#[derive(Clone, Copy, Default)]
pub struct KindSeen(pub Option<ColumnKind>);

impl KindSeen {
    pub fn see(&mut self, value: ValueRef<'_>) {
        use ColumnKind::{Date, DateTime, Integer, Real, Text};
        let kind = match value {
            _ if self.0 == Some(Text) => return,
            ValueRef::Null => return,
            ValueRef::Integer(_) => Integer,
            ValueRef::Real(_) => Real,
            ValueRef::Blob(_) => Text,
            ValueRef::Text(bytes) => match str::from_utf8(bytes).ok().and_then(date::parse_iso) {
                Some(moment) if moment.time.is_some() => DateTime,
                Some(_) => Date,
                None => Text,
            },
        };
        self.0 = Some(match (self.0.unwrap_or(kind), kind) {
            (before, now) if before == now => now,
            (Integer | Real, Integer | Real) => Real,
            (Date | DateTime, Date | DateTime) => DateTime,
            _ => Text,
        });
    }
}

pub fn push(inserter: &mut Inserter<'_>, value: ValueRef<'_>, kind: ColumnKind) -> Outcome<()> {
    match value {
        ValueRef::Blob(_) => inserter.push_text(&text(value)),
        ValueRef::Real(_) if kind == ColumnKind::Text => inserter.push_text(&text(value)),
        // SQLite writes a space where ISO 8601 has a T.
        ValueRef::Text(bytes) if kind == ColumnKind::DateTime && bytes.get(10) == Some(&b' ') => {
            inserter.push_text(&text(value).replacen(' ', "T", 1))
        }
        _ => inserter.push(value),
    }
}

pub fn push_json(inserter: &mut Inserter<'_>, value: &Value) -> Outcome<()> {
    match value {
        Value::Null => inserter.push(ValueRef::Null),
        Value::String(text) => inserter.push_text(text),
        Value::Number(number) => {
            let value = number.as_i64().map(ValueRef::Integer).or(number.as_f64().map(ValueRef::Real));
            inserter.push(value.unwrap_or(ValueRef::Null))
        }
        other => inserter.push_text(&other.to_string()),
    }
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
