//! Units that fend lacks.

use fend_core::{Context as Fend, CustomUnitAttribute};

/// The market units (斤, 两, 里, 亩) have their mainland values.
pub const CHINESE: [(&str, &str); 33] = [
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
];

/// Each currency is a dimension of its own: sums within one work, and no rate is made up between two.
const CURRENCIES: [(&str, &[&str]); 5] = [
    ("USD", &["$", "dollar", "dollars", "美元"]),
    ("EUR", &["€", "euro", "euros", "欧元"]),
    ("GBP", &["£"]),
    ("CNY", &["元", "yuan", "RMB"]),
    ("¥", &[]),
];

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
