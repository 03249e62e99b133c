//! What is known of an expression's values before the query runs.

use footnote_protocol::table::{Column, ColumnKind, Table, TableNote};

use super::divisions::DivisionId;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    Null,
    Whole,
    Real,
    /// Whole or real.
    Number,
    Date,
    DateTime,
    Text,
    #[default]
    Unknown,
}

impl Kind {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Real | Self::Number)
    }

    pub fn is_moment(self) -> bool {
        matches!(self, Self::Date | Self::DateTime)
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Null, kind) | (kind, Self::Null) => kind,
            _ if self == other => self,
            _ if self.is_number() && other.is_number() => Self::Number,
            _ if self.is_moment() && other.is_moment() => Self::DateTime,
            _ => Self::Unknown,
        }
    }
}

#[derive(Clone, Default)]
pub struct Shape {
    pub kind: Kind,
    pub unit: Option<String>,
    /// It is written in the query, and draws on no row.
    pub is_constant: bool,
    /// It is a sum or a count, so a part of it is a mean or a change of scale.
    pub is_total: bool,
    /// It is a column of text in which many cells are numbers or dates.
    pub is_mixed: bool,
    /// It is text made from numbers, so it has none of the letters that their cells may have had.
    pub is_digits: bool,
    /// The divisions that it is worked out from, and whose use is still open.
    pub divisions: Vec<DivisionId>,
}

impl Shape {
    pub fn of(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn constant(kind: Kind) -> Self {
        Self { is_constant: true, ..Self::of(kind) }
    }

    pub fn of_column(table: &Table, column: &Column) -> Self {
        let kind = match column.kind {
            ColumnKind::Integer => Kind::Whole,
            ColumnKind::Real => Kind::Real,
            ColumnKind::Text => Kind::Text,
            ColumnKind::Date => Kind::Date,
            ColumnKind::DateTime => Kind::DateTime,
        };
        let says_mixed =
            |note: &TableNote| matches!(note, TableNote::MixedColumn { column: c, .. } if *c == column.name);
        Self { unit: column.unit.clone(), is_mixed: table.notes.iter().any(says_mixed), ..Self::of(kind) }
    }

    /// For a value that is one or the other, as the arms of a CASE or a UNION are.
    pub fn or(self, other: Self) -> Self {
        Self { kind: self.kind.or(other.kind), is_mixed: self.is_mixed || other.is_mixed, ..self.with(other) }
    }

    /// For a value that draws on both. A constant takes the unit of the other, as the 0 in `coalesce(price, 0)` does.
    pub fn with(mut self, other: Self) -> Self {
        let unit = match (self.is_constant, other.is_constant) {
            (true, false) => other.unit,
            (false, true) => self.unit,
            _ => self.unit.filter(|unit| Some(unit) == other.unit.as_ref()),
        };
        self.divisions.extend(other.divisions);
        self.divisions.sort_unstable();
        self.divisions.dedup();
        Self {
            kind: Kind::Unknown,
            unit,
            is_constant: self.is_constant && other.is_constant,
            is_total: self.is_total || other.is_total,
            is_mixed: false,
            is_digits: false,
            divisions: self.divisions,
        }
    }
}
