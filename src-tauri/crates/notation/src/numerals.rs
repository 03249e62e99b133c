//! Words and characters for numbers.

/// Each power of ten that has an English name, with its spellings. The first spelling is the name.
pub const MAGNITUDE_WORDS: [(i32, &[&str]); 5] = [
    (2, &["hundred"]),
    (3, &["thousand", "thousands"]),
    (6, &["million", "millions", "mln", "mio"]),
    (9, &["billion", "billions", "bn", "bln"]),
    (12, &["trillion", "trillions", "trn"]),
];
const BELOW_TWENTY: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// Returns the power of ten that a word such as "million" or 千万 stands for, in any letter case.
pub fn magnitude(word: &str) -> Option<i32> {
    if word.is_ascii() {
        let is_spelled = |spellings: &[&str]| spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(word));
        let named = MAGNITUDE_WORDS.iter().find(|(_, spellings)| is_spelled(spellings)).map(|(power, _)| *power);
        return named.or(word.eq_ignore_ascii_case("lakh").then_some(5));
    }
    // The places must rise, as in 千万. 十 alone is the number ten.
    let (mut power, mut last) = (0, 0);
    for place in word.chars().map(chinese_place) {
        last = place.filter(|place| *place > last)?;
        power += last as i32;
    }
    (power > 1).then_some(power)
}

/// Does the same for the letters that are magnitudes only after money. Elsewhere, m is a metre and B is a byte.
pub fn magnitude_after_money(letters: &str) -> Option<i32> {
    let all = [("k", 3), ("m", 6), ("mm", 6), ("mn", 6), ("b", 9), ("t", 12)];
    all.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(letters)).map(|(_, power)| power)
}

/// Returns the value of one English word from zero to ninety, in any letter case.
pub fn english_number(word: &str) -> Option<u32> {
    let mut all = (0..).zip(BELOW_TWENTY).chain((20..).step_by(10).zip(TENS));
    all.find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(value, _)| value)
}

/// 两 is left to the caller, since it is also a unit of weight.
pub fn chinese_digit(c: char) -> Option<u32> {
    if c == '〇' {
        Some(0)
    } else {
        (0..).zip("零一二三四五六七八九".chars()).find(|(_, digit)| *digit == c).map(|(value, _)| value)
    }
}

/// Returns the power of ten that a character stands for.
pub fn chinese_place(c: char) -> Option<u32> {
    match c {
        '十' => Some(1),
        '百' => Some(2),
        '千' => Some(3),
        '万' | '萬' => Some(4),
        '亿' | '億' => Some(8),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_magnitude_is_a_power_of_ten_in_either_language() {
        let words = ["Million", "bn", "lakh", "万", "百萬", "千万", "十亿", "万亿"];
        assert_eq!(words.map(magnitude), [6, 9, 5, 4, 6, 7, 9, 12].map(Some));
        assert_eq!(["", "m", "十", "万千", "万元", "millionaire"].map(magnitude), [None; 6]);
        assert_eq!(["M", "b", "km"].map(magnitude_after_money), [Some(6), Some(9), None]);
    }

    #[test]
    fn single_numerals_have_their_values() {
        assert_eq!(
            ["Zero", "nineteen", "twenty", "ninety", "tens"].map(english_number),
            [Some(0), Some(19), Some(20), Some(90), None]
        );
        assert_eq!(['〇', '九', '十'].map(chinese_digit), [Some(0), Some(9), None]);
    }
}
