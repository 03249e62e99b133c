//! JSON and JSON Lines: finds the rows, and flattens nested objects into columns such as `address.city`.

use std::collections::HashMap;

use footnote_protocol::Result;
use serde_json::{Map, Value};

use super::body::Source;
use super::{Record, unreadable};
use crate::limits;

pub fn source(name: &str, text: &str) -> Result<Source<'static>> {
    limits::check_size(name, text.len(), limits::JSON_MEGABYTES)?;
    let text = made_safe(name, text.trim_start_matches('\u{feff}'))?;
    let mut documents = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let mut next = || documents.next().transpose().map_err(|error| unreadable(name, error));
    let rows = match (next()?, next()?) {
        (None, _) => Vec::new(),
        (Some(document), None) => rows_of(document),
        (Some(first), Some(second)) => {
            let rest = std::iter::from_fn(|| next().transpose());
            [Ok(first), Ok(second)].into_iter().chain(rest).collect::<Result<_>>()?
        }
    };
    if rows.iter().all(Value::is_array) {
        return Ok(Source::Rows(
            (1..).zip(&rows).map(|(line, row)| record(line, row.as_array().into_iter().flatten())).collect(),
        ));
    }
    let mut flattener = Flattener::default();
    let mut records = Vec::new();
    for (line, row) in (1..).zip(rows) {
        let mut cells = Vec::new();
        flattener.flatten(if row.is_object() { "" } else { "value" }, row, &mut cells);
        limits::check_shape(name, line, flattener.header.width(), limits::CELLS_IN_MEMORY)?;
        records.push(record(line, &cells));
    }
    Ok(Source::Named { header: flattener.header, rows: records })
}

fn record<'a>(line: u64, cells: impl IntoIterator<Item = &'a Value>) -> Record {
    let mut record = Record::on_line(line);
    for cell in cells {
        match cell {
            Value::Null => record.push("", false),
            Value::String(text) => record.push(text, false),
            other => record.push(&other.to_string(), other.is_number()),
        }
    }
    record
}

#[derive(Default)]
struct Flattener {
    header: Record,
    positions: HashMap<(String, usize), usize>,
}

impl Flattener {
    fn flatten(&mut self, path: &str, value: Value, cells: &mut Vec<Value>) {
        if let Value::Object(fields) = value {
            for (key, value) in fields {
                self.flatten(&if path.is_empty() { key } else { format!("{path}.{key}") }, value, cells);
            }
            return;
        }
        // The key "a.b" and a nested b spell the same path, and each needs a column.
        for repeat in 0..=limits::COLUMNS {
            if self.positions.len() > limits::COLUMNS {
                return;
            }
            let position = *self.positions.entry((path.into(), repeat)).or_insert_with(|| {
                self.header.push(path, false);
                self.header.width() - 1
            });
            cells.resize(cells.len().max(position + 1), Value::Null);
            if cells[position].is_null() {
                cells[position] = value;
                return;
            }
        }
    }
}

fn rows_of(document: Value) -> Vec<Value> {
    let mut fields = match document {
        Value::Array(rows) => return rows,
        Value::Object(fields) => fields,
        _ => return Vec::new(),
    };
    // pandas's "split" form, and many services': the names, then rows of values.
    if let Some(names) = fields.get("columns").filter(|names| is_list_of(names, Value::is_string)).cloned()
        && let Some(Value::Array(rows)) = fields.values_mut().find(|rows| is_list_of(rows, Value::is_array))
    {
        return std::iter::once(names).chain(std::mem::take(rows)).collect();
    }
    let mut document = Value::Object(fields);
    let mut lists = Vec::new();
    find_lists(&document, "", &mut lists);
    let longest = lists.into_iter().rev().max_by_key(|(length, _)| *length);
    match longest.and_then(|(_, pointer)| document.pointer_mut(&pointer).map(Value::take)).unwrap_or(document) {
        Value::Array(rows) => rows,
        Value::Object(fields) if column_length(&fields).is_some() => rows_from_columns(fields),
        Value::Object(fields) if fields.len() > 1 && fields.values().all(Value::is_object) => keyed_rows(fields),
        single => vec![single],
    }
}

fn is_list_of(value: &Value, is_item: fn(&Value) -> bool) -> bool {
    value.as_array().is_some_and(|items| !items.is_empty() && items.iter().all(is_item))
}

/// The length and JSON pointer of everything in an envelope that could be its rows.
fn find_lists(value: &Value, pointer: &str, found: &mut Vec<(usize, String)>) {
    match value {
        Value::Array(rows) if is_list_of(value, |row| row.is_object() || row.is_array()) => {
            found.push((rows.len(), pointer.into()));
        }
        Value::Object(fields) => match column_length(fields) {
            Some(length) => found.push((length, pointer.into())),
            None => fields.iter().for_each(|(key, inner)| {
                find_lists(inner, &format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), found);
            }),
        },
        _ => {}
    }
}

/// Some if each field is a list of plain values, all of one length.
fn column_length(fields: &Map<String, Value>) -> Option<usize> {
    let length = fields.values().next()?.as_array()?.len();
    let is_column = |list: &Value| {
        is_list_of(list, |cell| !cell.is_object() && !cell.is_array()) && list.as_array().map(Vec::len) == Some(length)
    };
    fields.values().all(is_column).then_some(length)
}

fn rows_from_columns(fields: Map<String, Value>) -> Vec<Value> {
    let names = fields.keys().cloned().collect();
    let row = |index: usize| fields.values().map(|column| column[index].clone()).collect();
    std::iter::once(names).chain((0..column_length(&fields).unwrap_or(0)).map(row)).collect()
}

/// An object of objects: rows by key, or pandas's columns, whose cells are keyed by row number.
fn keyed_rows(fields: Map<String, Value>) -> Vec<Value> {
    let is_numbered = |column: &Value| {
        column.as_object().is_some_and(|cells| cells.keys().enumerate().all(|(i, key)| key.parse() == Ok(i)))
    };
    if fields.values().all(is_numbered) {
        let listed = |column: &Value| column.as_object().into_iter().flat_map(Map::values).cloned().collect();
        let columns: Map<_, _> = fields.iter().map(|(name, column)| (name.clone(), listed(column))).collect();
        if column_length(&columns).is_some() {
            return rows_from_columns(columns);
        }
    }
    let row = |(key, row): (String, Value)| serde_json::json!({ "key": key, "": row });
    fields.into_iter().map(row).collect()
}

/// Quotes what the parser would round or refuse: long ids, and Python's NaN and Infinity.
/// Counts the values on the way, since each takes many times its text in memory.
fn made_safe(name: &str, text: &str) -> Result<String> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '+' | '.');
    let (mut out, mut rest, mut values) = (String::with_capacity(text.len()), text, 0);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => string_length(rest),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        let unsigned = token.trim_start_matches('-');
        let is_id = unsigned.len() > 15 && unsigned.bytes().all(|byte| byte.is_ascii_digit());
        let quote = if is_id || matches!(unsigned, "NaN" | "Infinity") { "\"" } else { "" };
        out.extend([quote, token, quote]);
        values += u64::from(matches!(first, ',' | '[' | '{'));
        limits::check_shape(name, values, 1, limits::CELLS_IN_MEMORY)?;
        rest = after;
    }
    Ok(out)
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let closes = |&byte: &u8| {
        !std::mem::replace(&mut is_escaped, false) && {
            is_escaped = byte == b'\\';
            byte == b'"'
        }
    };
    text.as_bytes()[1..].iter().position(closes).map_or(text.len(), |end| end + 2)
}
