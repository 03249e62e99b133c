//! Units that fend lacks, and the kinds of unit that the grammar treats apart.

use fend_core::{Context as Fend, CustomUnitAttribute};

use crate::Result;

/// The market units (斤, 两, 里, 亩) have their mainland values.
const CHINESE: [(&str, &str); 36] = [
    ("平方公里", "km^2"),
    ("平方千米", "km^2"),
    ("平方英尺", "ft^2"),
    ("平方米", "m^2"),
    ("立方米", "m^3"),
    ("千瓦时", "kWh"),
    ("公顷", "hectare"),
    ("英亩", "acre"),
    ("公斤", "kg"),
    ("千克", "kg"),
    ("毫克", "mg"),
    ("公里", "km"),
    ("千米", "km"),
    ("厘米", "cm"),
    ("毫米", "mm"),
    ("英里", "mile"),
    ("英尺", "ft"),
    ("英寸", "inch"),
    ("毫升", "ml"),
    ("千瓦", "kW"),
    ("小时", "hour"),
    ("分钟", "minute"),
    ("亩", "2000/3 m^2"),
    ("斤", "500 g"),
    ("两", "50 g"),
    ("里", "500 m"),
    ("克", "g"),
    ("吨", "tonne"),
    ("磅", "lb"),
    ("米", "m"),
    ("升", "l"),
    ("秒", "second"),
    ("天", "day"),
    ("周", "week"),
    ("个月", "month"),
    ("年", "year"),
];

/// Each currency is a dimension of its own: sums within one work, and no rate is made up between two.
const CURRENCIES: [(&str, &[&str]); 5] = [
    ("USD", &["$", "dollar", "dollars", "美元"]),
    ("EUR", &["€", "euro", "euros", "欧元"]),
    ("GBP", &["£"]),
    ("CNY", &["元", "yuan", "RMB"]),
    ("¥", &[]),
];

/// To fend an mb is a thousandth of a bit, and a Cal a small calorie.
const AS_PEOPLE_WRITE: [(&str, &[&str]); 21] = [
    ("kB", &["kb", "KB"]),
    ("MB", &["mb"]),
    ("GB", &["gb"]),
    ("TB", &["tb"]),
    ("Mbps", &["mbps"]),
    ("Gbps", &["gbps"]),
    ("(kB/s)", &["kBps", "KBps"]),
    ("(MB/s)", &["MBps"]),
    ("(GB/s)", &["GBps"]),
    ("MHz", &["mhz", "Mhz"]),
    ("GHz", &["ghz", "Ghz"]),
    ("mAh", &["mah"]),
    ("kW", &["kw", "KW"]),
    ("kWh", &["kwh", "KWh", "KWH"]),
    ("kcal", &["Cal", "Calorie", "Calories", "Kcal"]),
    ("(N m)", &["Nm"]),
    ("km", &["KM", "Km"]),
    ("kg", &["KG", "Kg"]),
    ("cm", &["CM"]),
    ("mph", &["MPH"]),
    ("USD", &["usd"]),
];

const WITH_TWO_MEANINGS: [(&str, &str); 4] = [
    ("am", "a time of day or an attometre"),
    ("pm", "a time of day or a picometre"),
    ("mil", "a million or a thousandth of an inch"),
    ("bps", "basis points or bits per second"),
];

/// Fend's name for the unit that people mean by `written`.
pub fn meant_by(written: &str) -> Result<&str> {
    if let Some((_, meanings)) = WITH_TWO_MEANINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written)) {
        return Err(format!("{written} may be {meanings}; write it another way"));
    }
    Ok(AS_PEOPLE_WRITE.iter().find(|(_, spellings)| spellings.contains(&written)).map_or(written, |(unit, _)| unit))
}

/// These stand before their number.
pub const CURRENCY_SIGNS: [&str; 4] = ["$", "€", "£", "¥"];

/// The code of the currency that has this name or sign.
pub fn currency(name: &str) -> Option<&'static str> {
    CURRENCIES.iter().find(|(code, names)| *code == name || names.contains(&name)).map(|(code, _)| *code)
}

/// The longest name of a unit that `text` begins with, among those that no space or boundary sets apart.
pub fn leading_name(text: &str) -> Option<&'static str> {
    let currencies = CURRENCIES.iter().flat_map(|(code, names)| names.iter().chain([code]).copied());
    let names = CHINESE.iter().map(|(name, _)| *name).chain(currencies);
    let unbounded = names.filter(|name| !name.starts_with(|c: char| c.is_ascii_alphabetic()));
    unbounded.filter(|name| text.starts_with(name)).max_by_key(|name| name.len())
}

/// The letter of the temperature scale that the unit belongs to.
pub fn temperature_scale(unit: &str) -> Option<char> {
    match unit {
        "C" | "°C" | "oC" => Some('C'),
        "F" | "°F" | "oF" => Some('F'),
        "K" | "°K" => Some('K'),
        _ => [("celsius", 'C'), ("fahrenheit", 'F'), ("kelvin", 'K')]
            .into_iter()
            .find_map(|(name, letter)| unit.to_lowercase().starts_with(name).then_some(letter)),
    }
}

pub fn define(fend: &mut Fend) {
    let mut add = |name, definition| fend.define_custom_unit_v1(name, name, definition, &CustomUnitAttribute::None);
    for (name, definition) in CHINESE.into_iter().chain([("jin", "斤"), ("mu", "亩")]) {
        add(name, definition);
    }
    for (code, names) in CURRENCIES {
        add(code, "!");
        for name in names {
            add(name, code);
        }
    }
}
