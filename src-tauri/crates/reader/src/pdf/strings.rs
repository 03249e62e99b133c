//! The text strings of a PDF's properties, fields and marked content.

use super::mending::plain_letters;

/// PDFDocEncoding has these from 0x80 to 0xA0. Elsewhere its letters are those of Latin-1.
const FROM_0X80: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

/// A string is Unicode if it begins with a byte order mark. Many programs write UTF-8 without one.
pub(super) fn text_of(bytes: &[u8]) -> String {
    let letter =
        |&byte: &u8| byte.checked_sub(0x80).and_then(|at| FROM_0X80.chars().nth(at.into())).unwrap_or(byte.into());
    let text: String = match (encoding_rs::Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => encoding.decode(bytes).0.into(),
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => bytes.iter().map(letter).collect(),
    };
    plain_letters(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_three_encodings_is_read() {
        assert_eq!(text_of(b"Miller\x90s caf\xe9 \x84 \xa05"), "Miller’s café — €5");
        assert_eq!([text_of(b"\xfe\xff\x6c\x34"), text_of("\u{feff}水".as_bytes())], ["水", "水"]);
    }
}
