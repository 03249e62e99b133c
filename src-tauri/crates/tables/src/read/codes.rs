//! Tells codes that look like numbers, such as version 1.10 and part 3E10, from amounts.

const HEADER_WORDS: [&str; 12] =
    ["id", "code", "codes", "version", "ver", "release", "sku", "ref", "section", "clause", "chapter", "no"];
const CHINESE_HEADER_ENDS: [&str; 8] = ["编号", "编码", "代码", "代号", "型号", "版本", "版本号", "章节"];

/// What a column's fractions and exponents show.
#[derive(Clone, Default)]
pub struct CodeSigns {
    /// As a number some cell would be written otherwise, and could no longer be told from another.
    would_lose_spelling: bool,
    is_shown_by_cells: bool,
    /// What would follow the last cell, if that was a ninth part such as 1.9.
    tenth_part: Option<String>,
}

impl CodeSigns {
    /// For a cell that reads as a number with a point or an exponent.
    #[inline]
    pub fn see(&mut self, cell: &str) {
        let follows_ninth = self.tenth_part.take().is_some_and(|tenth| tenth == cell);
        match cell.split_once('.') {
            Some((whole, "9")) => self.tenth_part = Some(format!("{whole}.10")),
            // A program writes the id 12 as 12.0, which loses nothing.
            Some((_, part)) => self.would_lose_spelling |= part.ends_with('0') && !part.trim_matches('0').is_empty(),
            // Programs write an exponent as 3E+10 or 3e10.
            None => {
                self.is_shown_by_cells |= cell.contains('E') && cell.bytes().all(|byte| byte.is_ascii_alphanumeric())
            }
        }
        self.is_shown_by_cells |= follows_ninth;
    }

    pub fn shows_codes(&self, header: &str) -> bool {
        self.is_shown_by_cells || (self.would_lose_spelling && names_a_code(header))
    }
}

fn names_a_code(header: &str) -> bool {
    let header = header.to_lowercase();
    let words: Vec<&str> = header.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    match words.as_slice() {
        // "Lines of code" and "cost per release" are amounts, and NO alone is a gas.
        [.., "of" | "per", _] | ["no"] => false,
        [.., last] => HEADER_WORDS.contains(last) || CHINESE_HEADER_ENDS.iter().any(|end| last.ends_with(end)),
        [] => false,
    }
}
