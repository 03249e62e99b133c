//! The kinds of file that become tables.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Delimited,
    Json,
    Workbook,
    Sqlite,
}

/// Tells the format by the ending of a file's name.
pub fn format_of(name: &str) -> Option<Format> {
    Some(match &*name.rsplit_once('.')?.1.to_lowercase() {
        "csv" | "tsv" | "tab" => Format::Delimited,
        "json" | "jsonl" | "ndjson" => Format::Json,
        "xlsx" | "xlsm" | "xls" | "ods" => Format::Workbook,
        "sqlite" | "sqlite3" | "db" => Format::Sqlite,
        _ => return None,
    })
}
