//! Names of tables and columns.

use std::collections::HashSet;

/// A row's position. No column may have this name, which would hide it.
pub const ROW_ID: &str = "_rowid_";

const LONGEST: usize = 60;
const EXTENSIONS: &str = "csv tsv tab txt psv json jsonl ndjson xlsx xlsm xls ods sqlite sqlite3 db";
const KEYWORDS: &str = "abort action add after all alter always analyze and as asc attach autoincrement before begin \
    between by cascade case cast check collate column commit conflict constraint create cross current current_date \
    current_time current_timestamp database default deferrable deferred delete desc detach distinct do drop each else \
    end escape except exclude exclusive exists explain fail false filter first following for foreign from full \
    generated glob group groups having if ignore immediate in index indexed initially inner insert instead intersect \
    into is isnull join key last left like limit match materialized natural no not nothing notnull null nulls of \
    offset on or order others outer over partition plan pragma preceding primary query raise range recursive \
    references regexp reindex release rename replace restrict returning right rollback row rows savepoint select set \
    table temp temporary then ties to transaction trigger true unbounded union unique update using vacuum values view \
    virtual when where window with within without";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, extension)| is_among(EXTENSIONS, extension)).map_or(name, |(stem, _)| stem)
}

/// A table's name that needs no quoting.
pub fn identifier(hint: &str) -> String {
    let words: Vec<_> = hint.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()).collect();
    let name: String = words.join("_").chars().take(LONGEST).collect();
    if name.is_empty() {
        "data".into()
    } else if name.starts_with(|c: char| c.is_ascii_digit()) || is_sqlites_own(&format!("{name}_")) {
        format!("t_{name}")
    } else if is_among(KEYWORDS, &name) {
        format!("{name}_table")
    } else {
        name
    }
}

pub fn is_sqlites_own(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["sqlite_", "pragma_", "dbstat"].iter().any(|prefix| name.starts_with(prefix))
}

/// Hands out names that differ in more than case.
#[derive(Default)]
pub struct Taken(HashSet<String>);

impl Taken {
    pub fn reserve(&mut self, name: &str) -> bool {
        self.0.insert(name.to_lowercase())
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while !self.reserve(&name) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}

/// As written, on one line, with a number for a missing or repeated name.
pub fn column_names<'a>(written: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = Taken::default();
    taken.reserve(ROW_ID);
    // A name that was written comes before one that is made up.
    let written: Vec<_> = written.map(one_line).map(|name| (!name.is_empty() && taken.reserve(&name), name)).collect();
    let name = |(index, (is_free, name)): (usize, (bool, String))| match is_free {
        true => name,
        false if name.is_empty() => taken.claim(&format!("column_{}", index + 1)),
        false => taken.claim(&name),
    };
    written.into_iter().enumerate().map(name).collect()
}

pub fn one_line(text: &str) -> String {
    text.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn shortened(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// As a string in SQL.
pub fn string(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// As a query has to write it.
pub fn quoted_if_needed(name: &str) -> String {
    if identifier(name) == name { name.to_owned() } else { quoted(name) }
}

pub fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}
