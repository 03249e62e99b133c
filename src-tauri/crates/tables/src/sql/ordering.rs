//! Puts text in the order of the values that it spells.

use std::cmp::Ordering;

use crate::read::date;
use crate::read::fit::only_reading;
use crate::read::number::{self, Parsed};
use crate::read::units::{self, Unit};

/// A date alone is its midnight. Text that is no date compares as text.
pub fn by_time(a: &str, b: &str) -> Ordering {
    const CLOCK_END: usize = "2024-03-05T14:30:00".len();
    let layout = |text: &str| (text.len(), text.as_bytes().get(10).copied());
    if layout(a) == layout(b) && a.len() >= CLOCK_END && a.get(CLOCK_END..) == b.get(CLOCK_END..) {
        return a.cmp(b);
    }
    let (Some(first), Some(second)) = (date::parse_iso(a), date::parse_iso(b)) else { return a.cmp(b) };
    first.since(second).cmp(&jiff::SignedDuration::ZERO)
}

/// 9.7% comes before 41.7%, 9:30 before 14:00, and Sep 2024 before Oct 2024. Numbers come before other text.
pub fn by_value(a: &str, b: &str) -> Ordering {
    if a == b {
        return Ordering::Equal;
    }
    match (amount(a), amount(b)) {
        (Some(first), Some(second)) => first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)).then_with(|| a.cmp(b)),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => sortable(a).as_deref().unwrap_or(a).cmp(sortable(b).as_deref().unwrap_or(b)),
    }
}

/// Its unit, unless that is a sign that a bare number may also stand for, and its size.
fn amount(text: &str) -> Option<(Option<Unit>, f64)> {
    match number::parse(text, false) {
        Parsed::Number { values: [point, comma], unit, .. } => {
            Some((unit.filter(|unit| !units::SIGNS.contains(&&**unit)), point.or(comma)?.as_real()))
        }
        Parsed::Code => Some((None, text.parse().ok()?)),
        Parsed::Other => None,
    }
}

/// A date, a month or a time of day, in a spelling that sorts as text.
pub fn sortable(text: &str) -> Option<String> {
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let moment = only_reading(date::parse(text)).or_else(|| date::parse_month(text));
    moment.map(date::Moment::to_iso).or_else(|| date::parse_time(text).map(|time| time.to_string()))
}
