//! Tells codes that look like numbers, such as version 1.10 and part 3E10, from amounts, by the cells and by
//! the words of the header.

use super::gaps;

const CODE_WORDS: &str = "id code codes version ver release sku ref section clause chapter no zip postcode";
const CHINESE_CODE_ENDS: [&str; 11] =
    ["编号", "编码", "代码", "代号", "型号", "版本", "版本号", "章节", "单号", "序号", "邮编"];
const AMOUNT_WORDS: &str =
    "price amount cost total revenue sales rate weight mass score balance fee quantity qty budget salary views";
const CHINESE_AMOUNT_ENDS: [&str; 7] = ["价", "价格", "额", "量", "率", "费", "预算"];
const GROUP_WORDS: &str = "year fy quarter month week day order invoice batch group class grade room floor team round";
const CHINESE_GROUP_ENDS: [&str; 8] = ["年", "年份", "年度", "季度", "月份", "批次", "班级", "组"];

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
        } else if cell.bytes().fold(false, |found, byte| found | (byte > b'9')) {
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
        self.has_lettered_code |= has(u8::is_ascii_digit)
            && has(u8::is_ascii_uppercase)
            && !has(u8::is_ascii_lowercase)
            && !gaps::is_placeholder(cell);
    }

    pub fn shows_codes(&self, header: &str, has_odd_cells: bool) -> bool {
        let cells_show = self.has_tenth_after_ninth
            || self.has_lettered_code
            || (self.has_bare_exponent && !self.has_usual_exponent);
        match names_a_code(header) {
            true => cells_show || has_odd_cells || self.would_lose_spelling || self.has_bare_exponent,
            // 2024.10 is October.
            false if matches!(&*header.to_lowercase(), "month" | "period" | "月份" | "期间") => {
                self.would_lose_spelling
            }
            false => cells_show && !names_an_amount(header),
        }
    }
}

pub fn names_a_code(header: &str) -> bool {
    let is_numbered = matches!(words_of(header).as_slice(), [_, .., last] if last == "number") || header.ends_with('#');
    // NO alone is a gas.
    header != "NO" && (is_numbered || ends_in(header, CODE_WORDS, &CHINESE_CODE_ENDS))
}

pub fn names_an_amount(header: &str) -> bool {
    ends_in(header, AMOUNT_WORDS, &CHINESE_AMOUNT_ENDS)
}

/// Its numbers say which rows belong together. "Week" does, and "hours this week" does not.
pub fn names_a_group(header: &str) -> bool {
    let words = words_of(header);
    let is_alone = matches!(words.as_slice(), [only] if only.is_ascii() || only.chars().count() <= 4);
    (is_alone || words.first().is_some_and(|first| first == "fiscal"))
        && ends_in(header, GROUP_WORDS, &CHINESE_GROUP_ENDS)
}

/// Under it, 401k, 4K and 30s are names.
pub fn names_a_label(header: &str) -> bool {
    const WORDS: &str =
        "name type kind class category group plan model resolution race event decade era tier band unit";
    names_a_code(header) || ends_in(header, WORDS, &["名称", "类型", "类别", "规格", "年代"])
}

pub fn names_a_date(header: &str) -> bool {
    ends_in(header, "date", &["日期"])
}

pub fn names_a_birth(header: &str) -> bool {
    let header = header.to_lowercase();
    ["birth", "born", "dob", "出生", "生日"].iter().any(|word| header.contains(word))
}

/// In small letters. AppVersion is two words.
fn words_of(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in header.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn ends_in(header: &str, english: &str, chinese: &[&str]) -> bool {
    match words_of(header).as_slice() {
        // "Lines of code", "cost per release" and "sales to date" are amounts.
        [.., before, _] if matches!(&**before, "of" | "per" | "to") => false,
        [.., last] => english.split(' ').any(|word| word == last) || chinese.iter().any(|end| last.ends_with(end)),
        [] => false,
    }
}
