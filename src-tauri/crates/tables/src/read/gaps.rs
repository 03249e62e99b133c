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

/// A remark in place of a value, such as "TBD" or "see below". It is neither a code nor the name of a column.
pub fn is_placeholder(cell: &str) -> bool {
    const WORDS: &str = "tbd tba tbc pending unknown free absent see ask not awaiting";
    let has_word = cell.split(' ').any(|written| WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(written)));
    has_word || cell.starts_with(['待', '未', '暂', '见']) || cell == "不详"
}
