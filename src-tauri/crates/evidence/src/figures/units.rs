//! The units that a figure can be converted between.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    pub dimension: &'static str,
    factor: f64,
    offset: f64,
}

impl Unit {
    pub fn convert(self, value: f64, to: Self) -> f64 {
        ((value + self.offset) * self.factor) / to.factor - to.offset
    }

    pub fn scale(self, to: Self) -> f64 {
        self.factor / to.factor
    }
}

/// A dimension, then each unit's size and spellings. Spellings of up to three letters are matched by case, and `_` is a space.
const TABLE: [(&str, &[(f64, &str)]); 19] = [
    ("percent", &[(1.0, "% ％ percent per_cent pct")]),
    (
        "points",
        &[
            (1.0, "percentage_point percentage-point point pp 个百分点 百分点 個百分點"),
            (0.01, "basis_point bps 个基点"),
        ],
    ),
    (
        "length",
        &[
            (1e-9, "nm nanometre nanometer 纳米"),
            (1e-3, "mm millimetre millimeter 毫米"),
            (0.01, "cm centimetre centimeter 厘米 公分"),
            (1.0, "m metre meter 米"),
            (1e3, "km KM kilometre kilometer 公里 千米"),
            (0.0254, "inch inches 英寸"),
            (0.3048, "ft foot feet 英尺"),
            (0.9144, "yard"),
            (1609.344, "mi mile 英里"),
            (1852.0, "nautical_mile 海里"),
        ],
    ),
    (
        "area",
        &[
            (1.0, "m² m2 ㎡ square_metre square_meter 平方米 平米"),
            (1e4, "ha hectare 公顷"),
            (1e6, "km² km2 sq_km square_km square_kilometre square_kilometer 平方公里 平方千米"),
            (0.092_903_04, "sq_ft square_feet square_foot 平方英尺"),
            (4_046.856_422_4, "acre 英亩"),
            (2_589_988.11, "sq_mi square_mile 平方英里"),
            (2000.0 / 3.0, "亩"),
        ],
    ),
    (
        "volume",
        &[
            (1e-3, "ml mL millilitre milliliter 毫升"),
            (1.0, "L litre liter 升"),
            (1e3, "m³ m3 cubic_metre cubic_meter 立方米"),
            (3.785_411_784, "gallon 加仑"),
        ],
    ),
    (
        "mass",
        &[
            (1e-6, "µg μg mcg microgram 微克"),
            (1e-3, "mg milligram 毫克"),
            (1.0, "g gram 克"),
            (1e3, "kg KG kilogram kilo 公斤 千克"),
            (500.0, "斤"),
            (1e6, "tonne ton metric_ton 吨"),
            (28.349_523, "oz ounce 盎司"),
            (453.592_37, "lb lbs 磅"),
        ],
    ),
    (
        "time",
        &[
            (1e-3, "ms millisecond 毫秒"),
            (1.0, "sec second 秒"),
            (60.0, "min minute 分钟"),
            (3600.0, "h hr hrs hour 小时 个小时"),
            (86_400.0, "day 天"),
            (604_800.0, "week 周"),
            (2_629_800.0, "month 个月"),
            (31_557_600.0, "year 年 岁 周年"),
            (315_576_000.0, "decade"),
            (3_155_760_000.0, "century centuries 个世纪"),
        ],
    ),
    (
        "speed",
        &[
            (1.0, "m/s m_/_s metres_per_second meters_per_second 米/秒 米每秒"),
            (1e3, "km/s kilometres_per_second kilometers_per_second 公里/秒 千米/秒"),
            (1.0 / 3.6, "km/h kph kilometres_per_hour kilometers_per_hour 公里/小时 千米/小时 公里每小时"),
            (0.447_04, "mph miles_per_hour miles_an_hour"),
            (0.514_444, "knot"),
        ],
    ),
    (
        "pressure",
        &[
            (1.0, "Pa 帕"),
            (100.0, "hPa 百帕"),
            (1e3, "kPa kpa KPa 千帕"),
            (1e5, "bar"),
            (1e6, "MPa Mpa mpa 兆帕"),
            (1e9, "GPa"),
            (101_325.0, "atm"),
            (6_894.757, "psi"),
        ],
    ),
    (
        "energy",
        &[
            (1.0, "J joule 焦耳"),
            (1e3, "kJ kilojoule 千焦"),
            (1e6, "MJ megajoule"),
            (1e9, "GJ gigajoule"),
            (4184.0, "kcal 千卡"),
            (3600.0, "Wh"),
            (3.6e6, "kWh kilowatt_hour kilowatt-hour 千瓦时"),
            (3.6e9, "MWh"),
            (3.6e12, "GWh"),
            (3.6e15, "TWh"),
        ],
    ),
    (
        "power",
        &[
            (1e-3, "mW milliwatt 毫瓦"),
            (1.0, "W watt 瓦"),
            (1e3, "kW kw KW kilowatt 千瓦"),
            (1e6, "MW megawatt 兆瓦"),
            (1e9, "GW gigawatt 吉瓦"),
        ],
    ),
    ("frequency", &[(1.0, "Hz 赫兹"), (1e3, "kHz"), (1e6, "MHz"), (1e9, "GHz")]),
    (
        "data",
        &[
            (1e3, "kB KB kilobyte"),
            (1.25e5, "Mb megabit"),
            (1e6, "MB megabyte"),
            (1.25e8, "Gb gigabit"),
            (1e9, "GB gigabyte"),
            (1e12, "TB terabyte"),
        ],
    ),
    (
        "temperature",
        &[
            (1.0, "°C °_C ℃ degrees_celsius degrees_C 摄氏度"),
            (5.0 / 9.0, "°F °_F ℉ degrees_fahrenheit degrees_F 华氏度"),
        ],
    ),
    ("dollar", &[(1.0, "$ USD dollar US_dollar 美元"), (0.01, "cent 美分")]),
    ("euro", &[(1.0, "€ EUR euro 欧元")]),
    ("sterling", &[(1.0, "£ GBP 英镑")]),
    ("yuan", &[(1.0, "CNY RMB yuan 元 人民币")]),
    ("yen", &[(1.0, "JPY yen 日元")]),
];

pub(crate) fn unit(spelling: &str) -> Option<Unit> {
    static UNITS: LazyLock<HashMap<String, Unit>> = LazyLock::new(|| {
        let mut units = HashMap::new();
        for (dimension, sizes) in TABLE {
            for &(factor, spellings) in sizes {
                let offset = if spellings.starts_with("°F") { -32.0 } else { 0.0 };
                units.extend(
                    spellings.split(' ').map(|name| (key(&name.replace('_', " ")), Unit { dimension, factor, offset })),
                );
            }
        }
        units
    });
    let key = key(spelling);
    UNITS.get(&key).or_else(|| UNITS.get(key.strip_suffix('s').filter(|stem| stem.len() > 2)?)).copied()
}

fn key(spelling: &str) -> String {
    if spelling.len() > 3 { spelling.to_lowercase() } else { spelling.into() }
}
