//! Finds what a name in a query stands for.

use footnote_protocol::table::Table;

use super::shape::Shape;
use crate::odd_cells;

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub shape: Shape,
    /// It repeats a column that a join is made on, so `*` leaves it out.
    pub is_joined_on: bool,
    /// SQL for the text of its odd cell in the current row.
    pub odd_text: Option<String>,
}

impl Field {
    pub fn new(name: &str, shape: Shape) -> Self {
        Self { name: name.into(), shape, is_joined_on: false, odd_text: None }
    }
}

/// A table, or the result of a SELECT.
#[derive(Clone, Default)]
pub struct Relation {
    pub name: String,
    pub fields: Vec<Field>,
    /// If not, it has more columns than `fields`, as `json_each` has.
    pub is_known: bool,
}

impl Relation {
    pub fn of(table: &Table, alias: &str) -> Self {
        let fields = table.columns.iter().enumerate().map(|(position, column)| Field {
            odd_text: odd_cells::text_of(table, position, alias),
            ..Field::new(&column.name, Shape::of_column(table, column))
        });
        Self { name: alias.into(), fields: fields.collect(), is_known: true }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| is_named(&field.name, name))
    }
}

/// The names within one SELECT.
#[derive(Default)]
pub struct Scope {
    pub from: Vec<Relation>,
    /// Its own columns, which WHERE, GROUP BY and HAVING may name.
    pub result: Relation,
}

#[derive(Default)]
pub struct Scopes {
    /// The innermost is the last.
    pub nested: Vec<Scope>,
    /// The tables that WITH has defined.
    pub defined: Vec<Relation>,
}

impl Scopes {
    /// `table` is empty if the query names none.
    pub fn column(&self, table: &str, column: &str) -> Option<&Field> {
        for scope in self.nested.iter().rev() {
            let mut from = scope.from.iter().filter(|relation| table.is_empty() || is_named(&relation.name, table));
            if let Some(field) = from.clone().find_map(|relation| relation.field(column)) {
                return Some(field);
            }
            if from.any(|relation| !relation.is_known) {
                return None;
            }
            if let Some(field) = scope.result.field(column).filter(|_| table.is_empty()) {
                return Some(field);
            }
        }
        None
    }
}

/// SQLite ignores the case of ASCII letters only. The parser leaves a doubled quotation mark as it was written.
pub fn is_named(name: &str, written: &str) -> bool {
    name.eq_ignore_ascii_case(written)
        || (written.contains('"') && name.eq_ignore_ascii_case(&written.replace("\"\"", "\"")))
}
