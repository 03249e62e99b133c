//! Rewrites a sum as people type it into one that fend reads the same way.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::units::CHINESE;

/// Longer spellings come before those that they contain.
const WORDS: [(&str, &str); 29] = [
    ("**", "^"),
    ("×", "*"),
    ("·", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("√", " sqrt "),
    ("π", " pi "),
    ("￥", "¥"),
    ("℃", "°C"),
    ("℉", "°F"),
    ("摄氏度", " °C "),
    ("华氏度", " °F "),
    (" divided by ", " / "),
    (" to the power of ", " ^ "),
    ("nautical miles", "nmi"),
    ("nautical mile", "nmi"),
    (" times ", " * "),
    (" plus ", " + "),
    (" minus ", " - "),
    ("的平方", "^2"),
    ("的立方", "^3"),
    ("乘以", "*"),
    ("除以", "/"),
    ("加上", "+"),
    ("减去", "-"),
    ("乘", "*"),
    ("加", "+"),
    ("减", "-"),
];

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}

/// Full-width forms only. NFKC would also turn ² into 2.
pub fn half_width(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

pub fn plain(line: &str) -> String {
    static REWRITES: LazyLock<[(Regex, &str); 7]> = LazyLock::new(|| {
        let units = CHINESE.map(|(name, _)| name).join("|");
        [
            (regex("(?:等于|是|合|有)多少|等于几|换算[成为]?|转换?[成为]|折合|换成"), " to "),
            (regex(r"的([0-9.]+)次方"), "^$1"),
            (regex(r"的?百分之([0-9.]+)|的([0-9.]+) ?%"), " * $1$2%"),
            (regex(r"([0-9)]) [xX] ([0-9(])|([1-9]|[0-9.]0)[xX]([0-9])"), "$1$3 * $2$4"),
            (regex(r"% of\b"), "% *"),
            (regex(r"^ \* "), ""),
            // Set apart before numbers are read, so that 5千克 is not 5千 of 克.
            (regex(&format!("([0-9)万亿 ])({units})")), "$1 $2"),
        ]
    });
    let line = WORDS.iter().fold(half_width(line), |line, (word, sign)| line.replace(word, sign));
    let line = REWRITES.iter().fold(line, |line, (pattern, with)| pattern.replace_all(&line, *with).into_owned());
    let line = if line.is_ascii() { line } else { with_myriads_expanded(&line) };
    if line.contains('%') { with_percentages_as_fractions(&with_percentages_applied(&line)) } else { line }
}

/// 1亿2000万 is one number, and so is the spoken 3万5, which means 35,000.
fn with_myriads_expanded(line: &str) -> String {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?:[0-9][0-9,]*(?:\.[0-9]+)? ?[十百千万萬亿億]+)+(?:零?[0-9]+)?"));
    static GROUP: LazyLock<Regex> = LazyLock::new(|| regex(r"(零?)([0-9][0-9,.]*) ?([十百千万萬亿億]*)"));
    let exponent = |sign: char| match sign {
        '十' => 1,
        '百' => 2,
        '千' => 3,
        '万' | '萬' => 4,
        _ => 8,
    };
    let expand = |number: &Captures<'_>| {
        let mut terms: Vec<(String, u32)> = Vec::new();
        for group in GROUP.captures_iter(&number[0]) {
            let is_spoken = group[1].is_empty() && group[2].len() == 1 && group[3].is_empty();
            let mut power = if is_spoken { terms.last().map_or(0, |(_, power)| power.saturating_sub(1)) } else { 0 };
            for step in group[3].chars().map(exponent) {
                // In 3千5百万 the 万 scales the 3千 too.
                terms
                    .iter_mut()
                    .rev()
                    .take_while(|(_, earlier)| *earlier < step)
                    .for_each(|(_, earlier)| *earlier += step);
                power += step;
            }
            terms.push((group[2].into(), power));
        }
        format!(
            "({})",
            terms.iter().map(|(digits, power)| format!("{digits}*10^{power}")).collect::<Vec<_>>().join(" + ")
        )
    };
    NUMBER.replace_all(line, expand).into_owned()
}

/// 200 + 15% is 230, as on a pocket calculator. 10% + 5% stays 15%.
fn with_percentages_applied(line: &str) -> String {
    static CHANGES: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^((?:\w+ *=)?)([^%=]*[^%=\s(*/^+-])((?: *[-+] *[0-9.]+ *%)+) *$"));
    static CHANGE: LazyLock<Regex> = LazyLock::new(|| regex(r" *([-+]) *([0-9.]+) *%"));
    match CHANGES.captures(line) {
        Some(sum) => format!("{}({}){}", &sum[1], &sum[2], CHANGE.replace_all(&sum[3], " * (1 $1 $2/100)")),
        None => line.into(),
    }
}

/// To fend a percent is a unit, which would make 200 * 15% into 3000%. It stays one only among other percentages.
fn with_percentages_as_fractions(line: &str) -> String {
    // With an operand after it, the sign means a remainder.
    static PERCENTAGE: LazyLock<Regex> = LazyLock::new(|| regex(r"([0-9.]+) *%( *(?:[-+*/^),]|to\b|$))"));
    let has_other_operands = PERCENTAGE.replace_all(line, "").contains(char::is_alphanumeric);
    if has_other_operands { PERCENTAGE.replace_all(line, "($1/100)$2").into() } else { line.into() }
}
