//! What people and programs write where there is no value.

pub fn is_gap(cell: &str) -> bool {
    matches!(cell, "" | "N/A" | "n/a" | "#N/A" | "NULL" | "null" | "NaN" | "\\N")
}

/// In a column of text these may be meant: NA is Namibia.
#[inline]
pub fn is_gap_among_values(cell: &str) -> bool {
    !cell.as_bytes().first().is_some_and(u8::is_ascii_digit) && is_word_for_gap(cell)
}

#[rustfmt::skip]
fn is_word_for_gap(cell: &str) -> bool {
    is_gap(cell) || matches!(
        cell,
        "NA" | "na" | "N.A." | "n.a." | "N/a" | "<NA>" | "nan" | "NaT" | "None" | "none" | "Null" | "nil" | "missing"
            | "-" | "--" | "---" | "–" | "—" | "——" | "." | ".." | "..." | "…" | "?" | "/" | "无" | "暂无" | "缺失"
            | "#DIV/0!" | "#VALUE!" | "#REF!" | "#NUM!" | "#NAME?" | "#NULL!"
    )
}

/// A word that stands in for a value which is still to come, and so is not the name of a column.
pub fn is_placeholder(cell: &str) -> bool {
    const WORDS: [&str; 12] =
        ["tbd", "tba", "tbc", "pending", "unknown", "free", "absent", "x", "待定", "未知", "待确认", "不详"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
