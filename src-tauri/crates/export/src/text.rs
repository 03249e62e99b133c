//! Text from models and pages, made safe to place.

use footnote_protocol::{Inline, Style};
pub use footnote_protocol::{abridged, one_line};

/// For the text and the quoted attributes of XML and HTML. Characters that XML forbids are dropped.
pub fn escape(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_forbidden, "")).into_owned()
}

/// None unless it is http or https. It holds nothing that would end a link in any format.
pub fn web_address(url: &str) -> Option<String> {
    let is_web = url.split_once("://").is_some_and(|(scheme, _)| matches!(&*scheme.to_lowercase(), "http" | "https"));
    is_web.then(|| percent_encoded(url, |c| c.is_whitespace() || c.is_control() || "<>\"`{}\\^|".contains(c)))
}

pub fn percent_encoded(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    let spell = |c: char| match is_unsafe(c) {
        true => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
        false => c.to_string(),
    };
    text.chars().map(spell).collect()
}

pub fn plain(text: impl Into<String>) -> Inline {
    Inline::Text { text: text.into(), style: Style::default() }
}

pub fn emphasised(text: impl Into<String>) -> Inline {
    Inline::Text { text: text.into(), style: Style { italic: true, ..Style::default() } }
}

/// Each run but for the space before a citation, which is set close as a superscript.
pub fn set_close(content: &[Inline]) -> impl Iterator<Item = Inline> {
    content.iter().enumerate().filter_map(|(position, run)| match (run, content.get(position + 1)) {
        (Inline::Text { text, style }, Some(Inline::Citation { .. })) => {
            let text = text.trim_end_matches(' ');
            (!text.is_empty()).then(|| Inline::Text { text: text.into(), style: style.clone() })
        }
        _ => Some(run.clone()),
    })
}
