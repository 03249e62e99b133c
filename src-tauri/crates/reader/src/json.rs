//! JSON as text that can be searched and quoted.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::de::IgnoredAny;

/// None if `text` is no JSON object or list. It is rewritten token by token and never through numbers, which would
/// turn 1.10 into 1.1 and round a long id.
pub(crate) fn legible(text: &str) -> Option<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|[,:]"#).expect("valid"));
    let text = Some(text.trim()).filter(|text| text.starts_with(['{', '[']))?;
    serde_json::from_str::<IgnoredAny>(text).ok()?;
    let is_packed = !text.contains('\n');
    let rewritten = TOKEN.replace_all(text, |token: &Captures<'_>| match &token[0] {
        "," if is_packed => ",\n".into(),
        ":" if is_packed => ": ".into(),
        escaped if escaped.contains("\\u") => serde_json::from_str::<serde_json::Value>(escaped)
            .map_or_else(|_| escaped.to_owned(), |unescaped| unescaped.to_string()),
        other => other.into(),
    });
    Some(rewritten.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_undone_and_figures_are_left_as_written() {
        let packed = r#"{"name":"\u6c34\u78e8, a:b","rate":1.10,"id":12345678901234567890123}"#;
        let expected = "{\"name\": \"水磨, a:b\",\n\"rate\": 1.10,\n\"id\": 12345678901234567890123}";
        assert_eq!(legible(packed).as_deref(), Some(expected));
        assert_eq!(legible("[1] A note, not JSON"), None);
    }
}
