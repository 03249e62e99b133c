//! The Symbol and Wingdings fonts, which draw other signs than the letters that a file stores.

/// These are the signs of the Symbol font from the code 0x20 on, and from 0xA0 on.
const SYMBOL_LOW: &str =
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…│─↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";

/// Returns the text as `font` draws it.
pub(crate) fn in_font(text: &str, font: &str) -> String {
    let font = font.trim().to_lowercase();
    let sign = match font.as_str() {
        "symbol" => symbol,
        "wingdings" => wingding,
        _ => return text.into(),
    };
    // Office stores these codes either as they are, or from U+F000 on.
    let drawn = |c: char| match c as u32 {
        code @ (0x21..=0xff | 0xf020..=0xf0ff) => sign(code & 0xff).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => c,
    };
    text.chars().map(drawn).collect()
}

fn symbol(code: u32) -> Option<char> {
    match code {
        0xa0 => Some(' '),
        0xa1..=0xf0 => SYMBOL_HIGH.chars().nth(code as usize - 0xa0),
        0xf1 => Some('⟩'),
        0xf2 => Some('∫'),
        _ => SYMBOL_LOW.chars().nth(code as usize - 0x20),
    }
}

fn wingding(code: u32) -> Option<char> {
    Some(match code {
        0x20 | 0xa0 => ' ',
        0x6c | 0x6e | 0x9f | 0xa7 => '•',
        0x6f | 0x71 | 0xa8 => '☐',
        0x78 | 0xfd => '☒',
        0xdf | 0xe7 => '←',
        0xd8 | 0xe0 | 0xe8 => '→',
        0xe1 | 0xe9 => '↑',
        0xe2 | 0xea => '↓',
        0xfb => '✗',
        0xfc => '✓',
        0xfe => '☑',
        _ => return None,
    })
}
