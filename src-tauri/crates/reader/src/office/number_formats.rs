//! What a cell's number format adds to its meaning: a date, a percentage, a currency, a unit or leading zeros.
//!
//! A format's rounding is not followed, so a number keeps all its digits.

use std::str::Chars;

use calamine::{ExcelDateTime, ExcelDateTimeType};

#[derive(Clone, Default)]
pub(super) struct NumberFormat {
    usual: Section,
    /// This is set only if it has other words than the usual one, as "Dr" against "Cr".
    negative: Option<Section>,
}

#[derive(Clone, Default)]
struct Section {
    before: String,
    after: String,
    least_digits: usize,
    has_minus: bool,
    is_percentage: bool,
    is_date: bool,
}

impl NumberFormat {
    pub fn parse(code: &str) -> Self {
        let code = code.replace("General", "#");
        let mut chars = code.chars();
        let mut usual = Section::parse(&mut chars);
        let negative = (!chars.as_str().is_empty()).then(|| Section::parse(&mut chars));
        // Which words a condition picks depends on the value, and they mostly name a scale.
        if code.contains("[>") || code.contains("[<") || code.contains("[=") {
            usual.after.clear();
            return Self { usual, negative: None };
        }
        let words = |section: &Section| format!("{}{}", section.before, section.after).replace(' ', "");
        Self {
            negative: negative.filter(|negative| !words(negative).is_empty() && words(negative) != words(&usual)),
            usual,
        }
    }

    pub fn show(&self, value: f64) -> String {
        if self.usual.is_date {
            return date(&ExcelDateTime::new(value, ExcelDateTimeType::DateTime, false));
        }
        let (section, has_minus) = match &self.negative {
            Some(negative) if value < 0.0 => (negative, negative.has_minus),
            _ => (&self.usual, value < 0.0),
        };
        let (size, percent) = if section.is_percentage { (value.abs() * 100.0, "%") } else { (value.abs(), "") };
        let (sign, digits) =
            (if has_minus { "-" } else { "" }, format!("{:0>1$}", number(size), section.least_digits.min(30)));
        format!("{sign}{}{digits}{percent}{}", section.before.trim_start(), section.after.trim_end())
    }
}

impl Section {
    /// Reads up to the next semicolon.
    fn parse(chars: &mut Chars<'_>) -> Self {
        let (mut section, mut digits, mut is_divided) = (Self::default(), String::new(), false);
        while let Some(c) = chars.next().filter(|&c| c != ';') {
            let literal: String = match c {
                '"' => chars.by_ref().take_while(|&c| c != '"').collect(),
                '\\' | '!' => chars.next().into_iter().collect(),
                '[' => {
                    let inside: String = chars.by_ref().take_while(|&c| c != ']').collect();
                    inside.strip_prefix('$').and_then(|rest| rest.split('-').next()).unwrap_or_default().into()
                }
                // The character after these only sets a width or fills the cell.
                '_' | '*' => chars.next().map(|_| String::new()).unwrap_or_default(),
                '0' | '#' | '?' | '.' | ',' => {
                    is_divided |= !section.after.trim().is_empty();
                    digits.push(c);
                    continue;
                }
                '$' | '€' | '£' | '¥' | '￥' | '₹' | '₩' | ' ' | '-' | '(' => c.into(),
                _ => {
                    section.is_percentage |= c == '%';
                    section.is_date |= matches!(c.to_ascii_lowercase(), 'y' | 'm' | 'd' | 'h');
                    continue;
                }
            };
            section.has_minus |= matches!(literal.as_str(), "-" | "(");
            if !matches!(literal.as_str(), "-" | "+" | "(" | ")") {
                *(if digits.is_empty() { &mut section.before } else { &mut section.after }) += &literal;
            }
        }
        // A comma after the digits, or a sign among them, changes the number that the unit belongs to.
        if digits.ends_with(',') || is_divided {
            section.after.clear();
        }
        if digits.is_empty() {
            section.before.clear();
        }
        if digits.chars().all(|c| c == '0') && !is_divided {
            section.least_digits = digits.len();
        }
        section
    }
}

/// Rounds to a sheet's 15 digits, or 0.1 + 0.2 would show as 0.30000000000000004.
pub(super) fn number(value: f64) -> String {
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}

pub(super) fn date(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return number(days);
    } else if moment.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").trim_end_matches(" 00:00:00").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_adds_its_meaning_and_takes_no_digit_away() {
        for (code, value, shown) in [
            ("00000", 501.0, "00501"),
            ("General", 0.5, "0.5"),
            ("0.0%", 0.1234, "12.34%"),
            (r###""$"#,##0.00_);[Red]\("$"#,##0.00\)"###, -1200.555, "-$1200.555"),
            (r###"#,##0.00\ [$€-407]"###, 12.5, "12.5 €"),
            (r###"_("$"* #,##0_)"###, 7.0, "$7"),
            (r###"0" kg""###, 12.0, "12 kg"),
            (r###"$#,##0.0,,"M""###, 2_500_000.0, "$2500000"),
            (r#"0" Cr";0" Dr""#, -500.0, "500 Dr"),
            (r#""▲"0.0%;"▼"0.0%"#, -0.052, "▼5.2%"),
            (r#""+"0;"-"0"#, -4.0, "-4"),
            (r#"0!.0000"万元""#, 123_456.0, "123456"),
            (r#"0" ft "00" in""#, 511.0, "511"),
            (r#"General" kg""#, 7.0, "7 kg"),
            ("0.00E+00", 12.0, "12"),
            ("mmm\\-yy", 44927.0, "2023-01-01"),
        ] {
            assert_eq!(NumberFormat::parse(code).show(value), shown, "{code}");
        }
    }
}
