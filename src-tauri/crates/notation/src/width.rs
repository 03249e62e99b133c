//! The full-width forms that a Chinese keyboard types.

/// Returns the plain form of a full-width letter, digit or sign, and a plain space for any space.
///
/// Unicode's own folding (NFKC) is not used, since it would also turn 10² into 102.
pub fn half_width(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '￥' => '¥',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_forms_become_plain_and_a_power_stays() {
        assert_eq!("￥１２．５\u{3000}ｋｍ²（约）".chars().map(half_width).collect::<String>(), "¥12.5 km²(约)");
    }
}
