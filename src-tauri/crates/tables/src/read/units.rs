//! The units and magnitudes that stand beside a number in a cell.

use footnote_notation::magnitude_after_money;

use std::borrow::Cow;

/// These may stand before the number too. Where one ends or starts with another, the longer comes first.
pub const SIGNS: [&str; 37] = [
    "%", "‰", "US$", "HK$", "NT$", "CA$", "AU$", "NZ$", "R$", "A$", "C$", "S$", "$", "€", "£", "CN¥", "JP¥", "¥", "₹",
    "₩", "₽", "₺", "₫", "₪", "฿", "万元", "亿元", "美元", "元", "USD", "EUR", "GBP", "CNY", "RMB", "JPY", "CHF", "zł",
];

/// In small letters. Chinese words that make a label of a number, such as 年 and 号, are not among them.
const MEASURES: &str = "mm cm m km ft in mi m2 m² km2 km² ha m3 m³ ml l mg g kg t lb lbs oz ms s sec min h hr hrs hours \
    d days years °c °f ℃ ℉ k ° deg pa hpa kpa mpa bar psi w kw mw gw wh kwh mwh gwh j kj kcal v kv mv ma mah hz khz mhz \
    ghz db ppm ppb rpm m/s km/h mph mg/l mg/dl mmol/l g/l µg/m³ μg/m³ µg μg µm μm nm kb mb gb tb kib mib gib mbps gbps \
    pcs sqft sqm ㎡ percent count thousands millions \
    个 件 台 人 万人 次 户 吨 万吨 千克 公斤 克 斤 米 千米 公里 厘米 毫米 平方米 平米 公顷 亩 升 毫升 秒 分钟 小时 天 岁 \
    箱 瓶 本 张 辆 套 份 千瓦时 千元 百万元";
const LONGEST_WORD: usize = 16;

/// As a cell spells it.
pub type Unit = Cow<'static, str>;

pub fn is_money(unit: &str) -> bool {
    !matches!(unit, "%" | "‰") && (SIGNS.contains(&unit) || unit.ends_with('元'))
}

/// A bare 0.2 beside 15% may be on either scale.
pub fn is_scale(unit: &str) -> bool {
    matches!(unit, "%" | "‰" | "万元" | "亿元" | "千元" | "百万元" | "万人" | "万吨") || power_of_letter(unit).is_some()
}

pub fn is_listed(text: &str) -> bool {
    let small = text.to_lowercase();
    SIGNS.contains(&text) || text == "B" || MEASURES.split(' ').any(|unit| unit == small)
}

/// Whether `word` can be the unit of the number before it. A capital straight after digits makes a code, as in 5G.
pub fn can_follow(word: &str, is_spaced: bool) -> bool {
    let is_lone_capital = word.len() == 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_plain_word = word.len() <= LONGEST_WORD
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(|c| c.is_ascii_alphabetic() || matches!(c, '/' | '²' | '³'))
        && !matches!(word, "am" | "pm");
    match is_spaced {
        true => is_plain_word || matches!(word, "A" | "B") || matches!(word, "sq ft" | "fl oz") || is_listed(word),
        false => {
            power_of_letter(word).is_some()
                || (is_listed(word) && (!is_lone_capital || matches!(word, "W" | "V" | "L")))
        }
    }
}

/// "1 day" and "2 Days" share a unit, and so do kg and KG. mW and MW do not.
pub fn same(one: &str, other: &str) -> bool {
    let folded = |unit: &str| {
        let has_prefix = unit.len() <= 4 && unit.starts_with(['m', 'M']) && unit.contains(['W', 'V', 'P', 'J', 'H']);
        let keeps_case = has_prefix || unit.len() == 1 || matches!(unit, "Mb" | "Gb" | "Kb" | "Tb");
        let unit = if keeps_case { unit.to_owned() } else { unit.to_lowercase() };
        unit.strip_suffix('s').filter(|stem| stem.len() > 1 && !stem.ends_with('/')).unwrap_or(&unit).to_owned()
    };
    one == other || folded(one) == folded(other)
}

/// For a column in which these are no units, since it has more than one of them.
pub fn power_of_letter(unit: &str) -> Option<i32> {
    matches!(unit, "K" | "M" | "B").then(|| magnitude(unit, true))?
}

/// The power of ten that `word` stands for. M is also a metre and B a byte, so such letters count only after money.
pub fn magnitude(word: &str, is_money: bool) -> Option<i32> {
    let is_plain_letter = matches!(word, "k" | "mn" | "Mn");
    footnote_notation::magnitude(word).or_else(|| magnitude_after_money(word).filter(|_| is_money || is_plain_letter))
}

/// What a header such as "weight (kg)" has in brackets at its end.
pub fn in_brackets(header: &str) -> Option<&str> {
    let (_, inner) = header.strip_suffix([')', ']', '）'])?.rsplit_once(['(', '[', '（'])?;
    Some(inner.trim())
}

/// Whether a header says that its numbers are in thousands, millions or the like.
pub fn names_a_scale(header: &str) -> bool {
    let is_scaled = |word: &str| magnitude(word.trim_end_matches('s'), true).is_some() || word.ends_with("000s");
    header.contains(['万', '亿', '千']) || header.split(|c: char| !c.is_ascii_alphanumeric()).skip(1).any(is_scaled)
}
