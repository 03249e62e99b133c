//! What the model is told about tables.

use footnote_protocol::Language;
use footnote_protocol::table::{Column, ColumnKind, Table, TableNote, shown_number};
use rusqlite::Connection;
use serde_json::Value;

use crate::names::{ROW_ID, one_line, quoted, quoted_if_needed, shortened};
use crate::paging::select;
use crate::summary::{self, Summary};
use crate::{Outcome, odd_cells};

const SCHEMA_CHARS: usize = 4_000;

pub fn describe(db: &Connection, table: &Table, rows: usize, chars: usize) -> Outcome<String> {
    let mut text = Budget { text: String::new(), left: chars };
    let plural = if table.row_count == 1 { "" } else { "s" };
    text.add(&format!("Table {}: {} row{plural}", table.name, table.row_count));
    if !table.meaning.is_empty() {
        text.add(&format!("Meaning: {}", shortened(&one_line(&table.meaning), chars / 4)));
    }
    let meanings = table.columns.iter().filter(|column| !column.meaning.is_empty());
    let meanings = meanings.map(|column| Ok(format!("Meaning of {}: {}", column.name, one_line(&column.meaning))));
    text.add_some(&meanings.collect::<Outcome<Vec<_>>>()?, text.left / 3, "meanings");
    // Where there is no room for every note, those that change a result are kept.
    let mut notes: Vec<_> = table.notes.iter().collect();
    notes.sort_by_key(|note| !matches!(note, TableNote::OddCells { .. }));
    let notes: Vec<_> = notes.into_iter().map(|note| format!("Note: {}", Language::English.table_note(note))).collect();
    text.add_some(&notes, text.left / 3, "notes");

    let is_whole = table.row_count <= rows as u64;
    // Each row takes a character at least, so no more than this can fit.
    let limit = table.row_count.min(rows.min(chars) as u64);
    let (cells, from) = (odd_cells::as_written(table), quoted(&table.name));
    let first = select(db, &format!("SELECT {cells} FROM {from} t ORDER BY {ROW_ID} LIMIT {limit}"))?;
    if !is_whole {
        let room = if first.is_empty() { text.left } else { text.left * 3 / 4 };
        text.add("Columns:");
        text.add_some(&column_lines(db, table, room)?, room, "columns");
        if first.is_empty() {
            return Ok(text.finish());
        }
        text.add("First rows:");
    }
    let header: Vec<_> = table.columns.iter().map(|column| with_unit(&column.name, column)).collect();
    text.add(&shortened(&header.join(" | "), text.left / 2));
    let cell_chars = if is_whole { (text.left / first.len().max(1)).max(80) } else { 80 };
    let line = |row: &Vec<Value>| row.iter().map(|value| cell(value, cell_chars)).collect::<Vec<_>>().join(" | ");
    text.add_some(&first.iter().map(line).collect::<Vec<_>>(), text.left, "rows");
    Ok(text.finish())
}

/// Every column gets its name and type before any gets its figures.
fn column_lines(db: &Connection, table: &Table, room: usize) -> Outcome<Vec<String>> {
    let plain = |column: &Column| format!("- {}: {}", quoted_if_needed(&column.name), with_unit(kind(column), column));
    let mut lines: Vec<_> = table.columns.iter().map(plain).collect();
    let mut spare = room.saturating_sub(lines.iter().map(|line| line.chars().count() + 1).sum());
    for (index, (line, summary)) in lines.iter_mut().zip(summary::of(db, table)?).enumerate() {
        let mut share = (spare * 2 / (table.columns.len() - index)).min(spare);
        if share < 12 {
            continue;
        }
        for fact in facts(summary) {
            let cost = fact.chars().count();
            let Some(left) = share.checked_sub(cost) else { break };
            (share, spare) = (left, spare - cost);
            line.push_str(&fact);
        }
    }
    Ok(lines)
}

/// The most useful first, each with the punctuation that joins it on.
fn facts(Summary { gaps, range, distinct, has_more, frequent }: Summary) -> Vec<String> {
    let mut facts = Vec::from_iter((gaps > 0).then(|| format!(", {gaps} empty")));
    facts.extend(range.map(|[least, most]| format!(", from {} to {}", cell(&least, 40), cell(&most, 40))));
    for (index, (value, count)) in frequent.into_iter().enumerate() {
        let value = cell(&value.into(), 40);
        if index == 0 {
            facts.push(format!(", {}{distinct} distinct", if has_more { "at least " } else { "" }));
            if count == 1 || has_more {
                facts.push(format!(", such as '{value}'"));
                break;
            }
        }
        facts.push(format!("{} '{value}' ({count})", if index == 0 { ", most often" } else { "," }));
    }
    facts
}

/// Goes with a failed query. Loaded tables come before results, and newer results before older.
pub fn schema(tables: &[Table]) -> String {
    let (results, loaded): (Vec<_>, Vec<_>) = tables.iter().partition(|table| table.name.starts_with("result_"));
    let outline = |table: &Table| {
        let columns: Vec<_> =
            table.columns.iter().map(|c| format!("{} {}", quoted_if_needed(&c.name), kind(c))).collect();
        format!("{}({})", table.name, shortened(&columns.join(", "), SCHEMA_CHARS / 2))
    };
    let outlines: Vec<_> = loaded.into_iter().chain(results.into_iter().rev()).map(outline).collect();
    if outlines.is_empty() { "—".into() } else { shortened(&outlines.join("; "), SCHEMA_CHARS) }
}

fn kind(column: &Column) -> &'static str {
    match column.kind {
        ColumnKind::Integer => "integer",
        ColumnKind::Real => "real",
        ColumnKind::Text => "text",
        ColumnKind::Date => "date",
        ColumnKind::DateTime => "datetime",
    }
}

fn with_unit(text: &str, column: &Column) -> String {
    column.unit.as_ref().map_or_else(|| text.to_owned(), |unit| format!("{text} ({unit})"))
}

fn cell(value: &Value, chars: usize) -> String {
    match value {
        Value::Null => "NULL".into(),
        Value::String(text) => shortened(&one_line(text), chars).replace('|', "\\|"),
        Value::Number(number) if number.is_f64() => number.as_f64().map(shown_number).unwrap_or_default(),
        other => other.to_string(),
    }
}

/// Lines of text within a number of characters.
pub struct Budget {
    pub text: String,
    pub left: usize,
}

impl Budget {
    fn add(&mut self, line: &str) {
        self.left = self.left.saturating_sub(line.chars().count() + 1);
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// Adds the lines that fit in `room`, and says how many did not.
    pub fn add_some(&mut self, lines: &[String], mut room: usize, what: &str) {
        for (index, line) in lines.iter().enumerate() {
            match room.checked_sub(line.chars().count() + 1) {
                Some(left) => {
                    room = left;
                    self.add(line);
                }
                None if index == 0 && room > 40 => self.add(&shortened(line, std::mem::take(&mut room))),
                None => return self.add(&format!("({} more {what} not shown)", lines.len() - index)),
            }
        }
    }

    pub fn finish(mut self) -> String {
        self.text.pop();
        self.text
    }
}
