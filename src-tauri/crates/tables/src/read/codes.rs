//! Tells codes that look like numbers, such as version 1.10 and part 3E10, from amounts.

const CODE_WORDS: &str =
    "id code codes version ver release sku ref section clause chapter no zip postcode phone ticket";
const CHINESE_CODE_ENDS: [&str; 11] =
    ["编号", "编码", "代码", "代号", "型号", "版本", "版本号", "章节", "单号", "电话", "邮编"];
const AMOUNT_WORDS: &str = "price amount cost total revenue sales rate weight mass score balance fee quantity qty";
const CHINESE_AMOUNT_ENDS: [&str; 6] = ["价", "价格", "额", "量", "率", "费"];

/// What a column's cells show.
#[derive(Clone, Default)]
pub struct CodeSigns {
    /// As a number some cell would be written otherwise, and could no longer be told from another.
    would_lose_spelling: bool,
    /// Some cell is like 3E10, where a program would write 3E+10 or 3e10.
    has_bare_exponent: bool,
    has_usual_exponent: bool,
    /// The whole part of the last cell, if that was a ninth part such as 1.9.
    before_ninth: Option<u32>,
    has_tenth_after_ninth: bool,
    /// Some cell is like A1004.
    has_lettered_code: bool,
}

impl CodeSigns {
    /// For a cell that reads as a number with a point or an exponent.
    #[inline]
    pub fn see_fraction(&mut self, cell: &str) {
        let before_ninth = self.before_ninth.take();
        if let Some(whole) = cell.strip_suffix(".9") {
            self.before_ninth = whole.parse().ok();
        } else if cell.bytes().any(|byte| byte > b'9') {
            let is_bare = cell.contains('E') && cell.bytes().all(|byte| byte.is_ascii_alphanumeric());
            self.has_bare_exponent |= is_bare;
            self.has_usual_exponent |= !is_bare;
        } else if cell.ends_with('0') {
            // A program writes the id 12 as 12.0, which loses nothing.
            self.would_lose_spelling |= !cell.trim_end_matches('0').ends_with('.');
            let before_tenth = || cell.strip_suffix(".10")?.parse().ok();
            self.has_tenth_after_ninth |= before_ninth.is_some() && before_ninth == before_tenth();
        }
    }

    /// For a cell that is neither a number nor a date.
    pub fn see_text(&mut self, cell: &str) {
        let has = |is: fn(&u8) -> bool| cell.as_bytes().iter().any(is);
        self.has_lettered_code |=
            has(u8::is_ascii_digit) && has(u8::is_ascii_uppercase) && !has(u8::is_ascii_lowercase);
    }

    pub fn shows_codes(&self, header: &str, has_odd_cells: bool) -> bool {
        let cells_show = self.has_tenth_after_ninth
            || self.has_lettered_code
            || (self.has_bare_exponent && !self.has_usual_exponent);
        match names_a_code(header) {
            true => cells_show || has_odd_cells || self.would_lose_spelling || self.has_bare_exponent,
            false => cells_show && !ends_in(&words_of(header), AMOUNT_WORDS, &CHINESE_AMOUNT_ENDS),
        }
    }
}

pub fn names_a_code(header: &str) -> bool {
    let words = words_of(header);
    match words.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        // "Lines of code" and "cost per release" are amounts, and NO alone is a gas.
        [.., "of" | "per", _] | ["no"] => false,
        [_, .., "number"] => true,
        _ => ends_in(&words, CODE_WORDS, &CHINESE_CODE_ENDS),
    }
}

fn words_of(header: &str) -> Vec<String> {
    header.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn ends_in(words: &[String], english: &str, chinese: &[&str]) -> bool {
    words.last().is_some_and(|last| {
        english.split(' ').any(|word| word == last) || chinese.iter().any(|end| last.ends_with(end))
    })
}
