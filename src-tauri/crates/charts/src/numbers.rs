//! Round numbers, and how numbers are written.

/// Leaves room to add and subtract values without overflow.
pub const LARGEST: f64 = 1e300;

/// One, two or five times a power of ten.
#[derive(Clone, Copy)]
pub struct Step {
    digit: i64,
    exponent: i32,
}

impl Step {
    pub fn at_least(size: f64) -> Self {
        let exponent = size.log10().floor().clamp(-307.0, 307.0) as i32;
        let mut steps = [1, 2, 5].into_iter().map(|digit| Self { digit, exponent });
        steps.find(|step| step.times(1) >= size * (1.0 - 1e-9)).unwrap_or(Self { digit: 1, exponent: exponent + 1 })
    }

    /// Goes through decimal text, so that three steps of 0.1 are the 0.3 that a table holds.
    pub fn times(self, multiple: i64) -> f64 {
        format!("{}e{}", multiple.saturating_mul(self.digit), self.exponent).parse().unwrap_or_default()
    }

    /// The greatest multiple that does not pass `value`.
    pub fn floor(self, value: f64) -> i64 {
        let nearest = (value / self.times(1)).round() as i64;
        nearest.saturating_sub(i64::from(self.times(nearest) > value))
    }

    pub fn ceil(self, value: f64) -> i64 {
        -self.floor(-value)
    }

    /// Writes a multiple with as many decimals as its neighbours.
    pub fn write(self, value: f64) -> String {
        if (-7..12).contains(&self.exponent) && value.abs() < 1e15 {
            format!("{value:.*}", (-self.exponent).max(0) as usize)
        } else if value == 0.0 {
            "0".to_owned()
        } else {
            format!("{value:e}")
        }
    }
}

pub fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// Opens a range that is too narrow to divide.
pub fn widen(low: f64, high: f64) -> (f64, f64) {
    let size = low.abs().max(high.abs());
    if size < 1e-290 {
        (low, high + 1.0)
    } else if high - low <= size * 1e-13 {
        (low - size * 0.1, high + size * 0.1)
    } else {
        (low, high)
    }
}

pub fn plain(value: f64) -> String {
    if value == 0.0 || (1e-6..1e15).contains(&value.abs()) { (value + 0.0).to_string() } else { format!("{value:e}") }
}

/// A value for a label: whole from a thousand up, and four significant digits below.
pub fn short(value: f64) -> String {
    let whole = (1e3..1e15).contains(&value.abs());
    grouped(&plain(if whole { value.round() } else { format!("{value:.3e}").parse().unwrap_or(value) }))
}

/// Adds thousands separators and a true minus sign.
pub fn grouped(number: &str) -> String {
    let (sign, number) = number.strip_prefix('-').map_or(("", number), |rest| ("−", rest));
    let whole = number.find(|c: char| !c.is_ascii_digit()).unwrap_or(number.len());
    let mut text = sign.to_owned();
    for (place, c) in number.char_indices() {
        if (1..whole).contains(&place) && (whole - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(c);
    }
    text
}
