//! Numbers as people write them.

use super::units::{self, SIGNS, Unit};

/// A real holds this many digits exactly. A longer whole number is an id.
const EXACT_DIGITS: usize = 15;
/// A plus and this many digits make a telephone number.
const PHONE_DIGITS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i64),
    Real(f64),
}

impl Number {
    pub fn as_real(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Real(number) => number,
        }
    }

    /// Worked out in decimal, so that 1.1 million is exactly 1,100,000.
    pub fn times_ten_to(self, power: i32) -> Option<Self> {
        let product = real(&format!("{}e{power}", self.as_real()))?.as_real();
        Some(if product.fract() == 0.0 && product.abs() < 1e15 {
            Self::Whole(product as i64)
        } else {
            Self::Real(product)
        })
    }

    fn negated(self) -> Self {
        match self {
            Self::Whole(number) => Self::Whole(-number),
            Self::Real(number) => Self::Real(-number),
        }
    }
}

pub enum Parsed {
    /// Its value with a decimal point and with a decimal comma, where it can be read so.
    Number {
        values: [Option<Number>; 2],
        unit: Option<Unit>,
        /// A word such as million has been multiplied in.
        has_magnitude: bool,
    },
    /// Digits that would lose something as a number, such as 007.
    Code,
    Other,
}

impl Parsed {
    fn bare(values: [Option<Number>; 2]) -> Self {
        Self::Number { values, unit: None, has_magnitude: false }
    }
}

/// The commonest numbers, such as 12 and -12.5, in one sweep. Any other is left to [`uncommon`].
#[inline(always)]
pub fn plain(text: &str, is_exact: bool) -> Option<[Option<Number>; 2]> {
    const TENS: [f64; EXACT_DIGITS] = [1., 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let (sign, bytes) = text.as_bytes().strip_prefix(b"-").map_or((1, text.as_bytes()), |rest| (-1, rest));
    if bytes.is_empty() || bytes.len() > EXACT_DIGITS || matches!(bytes, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let (mut digits, mut point) = (0_i64, None);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' if point.is_none() => point = Some(at),
            _ => return None,
        }
    }
    match point.map(|at| bytes.len() - at - 1) {
        None => Some([Some(Number::Whole(sign * digits)); 2]),
        // Three digits may be thousands.
        Some(0 | 3) => None,
        // Both are exact as reals, so the quotient is the nearest real to what was written.
        Some(places) => {
            let number = Some(Number::Real((sign * digits) as f64 / TENS[places]));
            Some([number, number.filter(|_| is_exact)])
        }
    }
}

#[inline]
pub fn parse(text: &str, is_exact: bool) -> Parsed {
    match plain(text, is_exact).map_or_else(|| uncommon(text), Parsed::bare) {
        Parsed::Number { values: [point, _], unit, has_magnitude } if is_exact => {
            Parsed::Number { values: [point; 2], unit, has_magnitude }
        }
        other => other,
    }
}

fn uncommon(text: &str) -> Parsed {
    match text.as_bytes() {
        bytes if bytes.iter().all(u8::is_ascii_digit) => digits(text),
        _ if let Some(number) = long_decimal(text) => Parsed::bare([Some(number), None]),
        bytes if bytes.len() > 64 => Parsed::Other,
        bytes if bytes.is_ascii() && !bytes.iter().any(u8::is_ascii_digit) => Parsed::Other,
        bytes if bytes.is_ascii() => decorated(text),
        _ => decorated(&text.chars().map(narrow).collect::<String>()),
    }
}

fn digits(text: &str) -> Parsed {
    if text.len() > EXACT_DIGITS || (text.len() > 1 && text.starts_with('0')) {
        return Parsed::Code;
    }
    text.parse().map_or(Parsed::Other, |whole| Parsed::bare([Some(Number::Whole(whole)); 2]))
}

/// A real as a program prints it, such as 0.30000000000000004.
fn long_decimal(text: &str) -> Option<Number> {
    let bytes = text.as_bytes();
    let point = bytes.iter().position(|byte| !byte.is_ascii_digit()).filter(|&at| bytes[at] == b'.')?;
    let fraction = &bytes[point + 1..];
    let is_plain = !matches!(fraction.len(), 0 | 3) && fraction.iter().all(u8::is_ascii_digit);
    if is_plain && (point < 2 || bytes[0] != b'0') { real(text) } else { None }
}

fn real(text: &str) -> Option<Number> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).map(Number::Real)
}

/// Full-width and typographic signs as their plain twins.
pub fn narrow(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '’' => '\'',
        _ => footnote_notation::half_width(c),
    }
}

/// Takes off a sign, an accountant's brackets, a unit and a magnitude, in any order.
fn decorated(text: &str) -> Parsed {
    let (mut rest, mut sign, mut unit, mut power) = (text, None, None::<Unit>, None);
    let is_edge = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
    while !(rest.starts_with(is_edge) && rest.ends_with(is_edge)) || rest.ends_with("m2") || rest.ends_with("m3") {
        let without = |unit: &'static str| Some((unit, rest.strip_prefix(unit).or_else(|| rest.strip_suffix(unit))?));
        let negative = || rest.strip_prefix('(').and_then(|r| r.strip_suffix(')')).or(rest.strip_prefix('-'));
        if sign.is_none()
            && let Some(inner) = negative().or(rest.strip_suffix('-').filter(|r| r.contains(['.', ','])))
        {
            (rest, sign) = (inner, Some('-'));
        } else if sign.is_none()
            && let Some(inner) = rest.strip_prefix('+')
        {
            (rest, sign) = (inner, Some('+'));
        } else if unit.is_none()
            && let Some((found, inner)) = SIGNS.into_iter().find_map(without)
        {
            (rest, unit) = (inner, Some(found.into()));
        } else if let Some((inner, word)) = split_off_word(rest).filter(|_| power.is_none()) {
            power = units::magnitude(word.trim(), unit.as_deref().is_some_and(units::is_money));
            if power.is_none() {
                let is_decade = word == "s" && inner.len() == 4 && inner.ends_with('0');
                if unit.is_some() || is_decade || !units::can_follow(word.trim(), word.starts_with(' ')) {
                    return Parsed::Other;
                }
                unit = Some(word.trim().to_owned().into());
            }
            rest = inner;
        } else {
            return Parsed::Other;
        }
        rest = rest.trim();
    }
    if rest.bytes().all(|byte| byte.is_ascii_digit()) {
        let is_phone = sign == Some('+') && unit.is_none() && rest.len() >= PHONE_DIGITS;
        if is_phone || matches!(digits(rest), Parsed::Code) {
            return Parsed::Code;
        }
    }
    let signed = |number: Number| if sign == Some('-') { number.negated() } else { number };
    let scaled = |number: Number| power.map_or(Some(number), |power| number.times_ten_to(power));
    match ['.', ','].map(|decimal_mark| unsigned(rest, decimal_mark).and_then(scaled).map(signed)) {
        [None, None] => Parsed::Other,
        values => Parsed::Number { values, unit, has_magnitude: power.is_some() },
    }
}

/// Parts `12.5 kg` after its digits. The word keeps the space before it.
fn split_off_word(text: &str) -> Option<(&str, &str)> {
    let digits = text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | ' ' | '\''));
    let end = text[..text.len() - digits.len()].trim_end().len();
    text[..end].ends_with(|c: char| c.is_ascii_digit()).then(|| text.split_at(end))
}

fn unsigned(text: &str, decimal_mark: char) -> Option<Number> {
    if !text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b' ' | b'\'' | b'e' | b'E' | b'+' | b'-')) {
        return None;
    }
    let (mantissa, exponent) = text.split_at(text.bytes().position(|b| b | 32 == b'e').unwrap_or(text.len()));
    let (whole, fraction) = mantissa.split_once(decimal_mark).map_or((mantissa, None), |(w, f)| (w, Some(f)));
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    if is_padded || !is_grouped(whole) || fraction.is_some_and(|f| f.is_empty() || !all_digits(f)) {
        return None;
    }
    let mut plain: String = whole.chars().filter(char::is_ascii_digit).collect();
    if fraction.is_none() && exponent.is_empty() {
        return plain.parse().ok().filter(|_| plain.len() <= EXACT_DIGITS).map(Number::Whole);
    }
    plain.extend([".", fraction.unwrap_or("0"), exponent]);
    real(&plain)
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Bare digits, thousands, or India's 12,34,567.
fn is_grouped(whole: &str) -> bool {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else { return true };
    let Some((first, last)) = whole.split_once(mark) else { return false };
    let (middle, last) = last.rsplit_once(mark).map_or((None, last), |(middle, last)| (Some(middle), last));
    let in_groups_of = |size| middle.is_none_or(|m| m.split(mark).all(|g| g.len() == size && all_digits(g)));
    matches!(mark, ',' | '.' | ' ' | '\'')
        && (1..=3).contains(&first.len())
        && last.len() == 3
        && all_digits(last)
        && (in_groups_of(3) || (mark == ',' && first.len() < 3 && in_groups_of(2)))
}
