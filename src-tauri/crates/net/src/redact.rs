//! Takes secrets out of what a server says. Servers quote them back, escaped as their reply's format requires.

use std::cmp::Reverse;

/// The first bytes of every escape.
const ESCAPES: &[u8] = b"%\\&+";

/// A shorter one is a placeholder such as `x`, and taking it out would garble the errors that we tell apart by their words.
const SHORTEST: usize = 4;

pub struct Redactor {
    /// Longest first, so that no part of one is left by another.
    secrets: Vec<Secret>,
    mark: &'static str,
}

struct Secret {
    text: String,
    /// Each character, with its escaped spellings.
    letters: Vec<(String, Vec<String>)>,
}

impl Redactor {
    /// `mark` takes the place of each secret.
    pub fn new(secrets: impl IntoIterator<Item = String>, mark: &'static str) -> Self {
        let spelled = |text: String| Secret { letters: text.chars().map(|c| (c.into(), escapes(c))).collect(), text };
        let mut secrets: Vec<Secret> = secrets.into_iter().filter(|text| text.len() >= SHORTEST).map(spelled).collect();
        secrets.sort_by_key(|secret| Reverse(secret.text.len()));
        Self { secrets, mark }
    }

    pub fn text(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.bytes(text.into())).into()
    }

    pub fn bytes(&self, bytes: Vec<u8>) -> Vec<u8> {
        self.secrets.iter().fold(bytes, |bytes, secret| secret.replace_in(&bytes, self.mark))
    }
}

impl Secret {
    fn replace_in(&self, mut rest: &[u8], mark: &str) -> Vec<u8> {
        let (mut kept, first) = (Vec::with_capacity(rest.len()), self.text.as_bytes()[0]);
        while let Some(start) = rest.iter().position(|byte| *byte == first || ESCAPES.contains(byte)) {
            let after = self.strip_from(&rest[start..]);
            kept.extend_from_slice(&rest[..start]);
            kept.extend_from_slice(if after.is_some() { mark.as_bytes() } else { &rest[start..=start] });
            rest = after.unwrap_or(&rest[start + 1..]);
        }
        kept.extend_from_slice(rest);
        kept
    }

    /// What follows it, if `text` begins with it in any spelling.
    fn strip_from<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let strip_letter = |rest: &'a [u8], (plain, escapes): &(String, Vec<String>)| {
            let strip_escape = |escape: &String| {
                let (start, after) = rest.split_at_checked(escape.len())?;
                start.eq_ignore_ascii_case(escape.as_bytes()).then_some(after)
            };
            escapes.iter().find_map(strip_escape).or_else(|| rest.strip_prefix(plain.as_bytes()))
        };
        text.strip_prefix(self.text.as_bytes()).or_else(|| self.letters.iter().try_fold(text, strip_letter))
    }
}

/// In an address (also one inside another), in JSON and in HTML.
fn escapes(c: char) -> Vec<String> {
    let percent = |sign: &str| c.to_string().bytes().map(|byte| format!("{sign}{byte:02x}")).collect();
    let unicode = c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect();
    let own: &[&str] = match c {
        ' ' => &["+"],
        '/' => &["\\/"],
        '\\' => &["\\\\"],
        '"' => &["\\\"", "&quot;"],
        '&' => &["&amp;"],
        '<' => &["&lt;"],
        '>' => &["&gt;"],
        _ => &[],
    };
    let number = u32::from(c);
    let general = [percent("%25"), percent("%"), unicode, format!("&#{number};"), format!("&#x{number:x};")];
    general.into_iter().chain(own.iter().map(|escape| (*escape).into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redacted(secret: &str, text: &str) -> String {
        Redactor::new([secret.into()], "#").text(text)
    }

    #[test]
    fn a_secret_is_hidden_in_any_spelling() {
        let spellings =
            ["/a b+水", "%2Fa+b%2b%E6%B0%B4", "%252fa%2520b%252B水", r"\/a b\u002B\u6c34", "&#x2F;a b&#43;水"];
        for spelling in spellings {
            assert_eq!(redacted("/a b+水", &format!("是/{spelling}&{spelling}")), "是/#&#", "{spelling}");
        }
        assert_eq!(redacted("5%25", "5%25 5%2525"), "# #25");
    }

    #[test]
    fn other_text_is_left_alone() {
        for secret in ["", "sk-1", "%2"] {
            assert_eq!(redacted(secret, r"SK-1 sk-2 水 \u &# sk- %"), r"SK-1 sk-2 水 \u &# sk- %");
        }
    }
}
