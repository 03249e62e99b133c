//! A session's tables, which SQL, charts and Python use by name.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::SourceId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Table {
    /// Needs no quoting in SQL.
    pub name: String,
    /// What it was made from: a path within the workspace, an address or a query.
    pub origin: String,
    pub columns: Vec<Column>,
    pub row_count: u64,
    /// What the user says that it is.
    pub meaning: String,
    pub notes: Vec<TableNote>,
}

impl Table {
    /// Those to be credited wherever its data is shown.
    pub fn providers(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| match note {
            TableNote::Credit { provider } => Some(provider.as_str()),
            _ => None,
        })
    }

    /// The notes on cells that anything made from `columns` leaves out. Those that a result inherited are for all.
    pub fn odd_cell_notes(&self, columns: &[String]) -> impl Iterator<Item = &TableNote> {
        self.notes.iter().filter(|note| match note {
            TableNote::OddCells { table, column, .. } => *table != self.name || columns.contains(column),
            _ => false,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Column {
    pub name: String,
    pub kind: ColumnKind,
    /// Such as "%", "¥" or "h". A percentage keeps the number that was written: 15% is 15.
    pub unit: Option<String>,
    /// What the user says that it is.
    pub meaning: String,
}

/// Dates and times are ISO 8601 text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ColumnKind {
    Integer,
    Real,
    Text,
    Date,
    DateTime,
}

/// What the reader of a file decided or found. Its words are `table-note-CODE`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, strum::VariantNames)]
#[serde(tag = "code", content = "params", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TableNote {
    /// Every date in the column could be read either way. `example` is one as written.
    DayFirst {
        column: String,
        example: String,
        why: Ground,
    },
    MonthFirst {
        column: String,
        example: String,
        why: Ground,
    },
    /// Every number in the column, such as 1,234 or 1.234, could be read either way.
    DecimalComma {
        column: String,
        example: String,
        why: Ground,
    },
    DecimalPoint {
        column: String,
        example: String,
        why: Ground,
    },
    /// More than one separator would make a table of it. `separator` is the sign, or "tab".
    Separator {
        separator: String,
        why: Ground,
    },
    /// Lines above the header, which are not rows.
    Title {
        text: String,
    },
    NoHeader,
    /// Rows with fewer or more cells than the header. All are kept.
    UnevenRows {
        count: u64,
        first_line: u64,
    },
    /// Some cells keep the column from being numbers or dates. Nothing was changed.
    MixedColumn {
        column: String,
        count: u64,
        example: String,
    },
    /// Cells that hold no value of the column's `kind` are gaps. `cells` quotes the first few texts.
    OddCells {
        table: String,
        column: String,
        kind: ColumnKind,
        count: u64,
        cells: String,
    },
    /// The sheet or file holds more than one table, and this is where this one lies.
    OneOfSeveral {
        first_line: u64,
        last_line: u64,
    },
    /// It is kept as a row, so sums would count it twice.
    TotalRow {
        label: String,
    },
    /// Rows of totals that are not among the table's rows. `text` has their cells.
    TotalsLeftOut {
        count: u64,
        text: String,
    },
    /// Each name is joined from its group's and its own.
    TwoRowHeader,
    /// The row below the header gave the columns' units.
    UnitsRow {
        text: String,
    },
    /// Prose before or after a Markdown fence or table.
    TextAround {
        text: String,
    },
    /// Two labels differ only in case, width, a full stop or how an accent is stored. Nothing was changed.
    Spellings {
        column: String,
        one: String,
        other: String,
    },
    /// A view of the same SQLite file was not copied.
    ViewSkipped {
        view: String,
        detail: String,
    },
    /// Whose data it is, or is worked out from.
    Credit {
        provider: String,
    },
}

/// Why one reading was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// The user chose it.
    Chosen,
    /// The file's other columns, or its separator, are written that way.
    RestOfFile,
    /// It puts the rows in order, or makes them alike.
    Regular,
    /// Nothing tells, and it is the commoner way.
    Usual,
}

/// The user's choices for a file. None leaves it to the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Reading {
    pub day_first: Option<bool>,
    pub decimal_comma: Option<bool>,
    pub separator: Option<char>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, TS)]
pub struct RowRange {
    pub offset: u64,
    pub limit: u64,
    /// A column's position. None keeps the rows' own order.
    pub sort: Option<usize>,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableFormat {
    Csv,
    Xlsx,
}

/// As the window shows it: twelve significant digits, and up to a real's fifteen so that a large sum keeps its cents.
pub fn shown_number(number: f64) -> String {
    let whole_digits = number.abs().log10().floor() + 1.0;
    let after_first = (whole_digits as i32).saturating_add(1).clamp(11, 14) as usize;
    let rounded: f64 = format!("{number:.after_first$e}").parse().unwrap_or(number);
    match number.abs() {
        0.0 => "0".into(),
        1e-12..1e15 => rounded.to_string(),
        1e15..1e21 => number.round().to_string(),
        _ => format!("{rounded:e}"),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TableChange {
    /// The user said what the table means, or one of its columns.
    Described { column: Option<String>, meaning: String },
    /// The table's file was read again, with these choices.
    Reread { reading: Reading },
    /// An older Footnote loaded the table, and this one brought it up to date.
    Upgraded,
    /// Cells were added to the grid.
    Filled,
    /// The user corrected or confirmed a cell of the grid.
    Reviewed { source: SourceId, column: String, value: Option<String> },
}

/// Some rows of a table, as the window gets them. A gap is null.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Rows(#[ts(type = "Array<Array<string | number | null>>")] pub Vec<Vec<serde_json::Value>>);
