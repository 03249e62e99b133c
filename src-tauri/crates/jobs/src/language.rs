//! The language in which the app itself writes a reply.

use footnote_evidence::is_chinese;
use footnote_protocol::Language;

pub fn language_of(question: &str) -> Language {
    if is_chinese(question) { Language::Chinese } else { Language::English }
}
