//! Cuts text into the pieces that numbers and dates are made of.

use footnote_notation::half_width;

use crate::terms::is_han;

/// Between thousands. Programs write 8_300_000.
const SEPARATORS: [char; 2] = [',', '_'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// With any thousands separators and decimal point.
    Digits,
    Word,
    /// One Chinese character, or one sign.
    Single,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
}

impl Token<'_> {
    pub fn is(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    /// Without separators, and with full-width digits made plain.
    pub fn digits(&self) -> Option<String> {
        (self.kind == Kind::Digits)
            .then(|| self.text.chars().filter(|c| !SEPARATORS.contains(c)).map(half_width).collect())
    }

    pub fn whole_number(&self) -> Option<u32> {
        self.digits().filter(|_| !self.text.contains(SEPARATORS))?.parse().ok()
    }
}

fn is_digit(c: char) -> bool {
    half_width(c).is_ascii_digit()
}

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let run =
        |from: usize, holds: fn(char) -> bool| text[from..].find(|c| !holds(c)).map_or(text.len(), |end| from + end);
    let is_letter: fn(char) -> bool = |c| c.is_alphabetic() && !is_han(c);
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(c) = text[start..].chars().next() {
        let (kind, end) = if is_digit(c) {
            let mut end = run(start, is_digit);
            while text[end..].starts_with(SEPARATORS) && run(end + 1, is_digit) == end + 4 {
                end += 4;
            }
            let decimals = if text[end..].starts_with('.') { run(end + 1, is_digit) } else { end };
            // With a second point it is a date or a version, not a decimal.
            let is_dotted = text[..start].ends_with('.') && text[..start - 1].ends_with(is_digit)
                || text[decimals..].strip_prefix('.').is_some_and(|rest| rest.starts_with(is_digit));
            (Kind::Digits, if decimals > end + 1 && !is_dotted { decimals } else { end })
        } else if is_letter(c) {
            (Kind::Word, run(start, is_letter))
        } else {
            (Kind::Single, start + c.len_utf8())
        };
        if !c.is_whitespace() {
            tokens.push(Token { kind, text: &text[start..end], start, end });
        }
        start = end;
    }
    tokens
}
