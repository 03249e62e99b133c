//! What stands after a sentence that the check did not find, so that the doubt travels with the text.

use footnote_protocol::{Inline, Language, SentenceCheck, Verdict};
use serde_json::json;

use crate::text::{abridged, plain};

const REASON_CHARS: usize = 300;

pub struct Mark {
    /// A sign, the verdict and its reasons.
    pub words: String,
    /// The sentence is not in its source, which is worse than being in doubt.
    pub is_grave: bool,
}

impl Mark {
    pub fn of(check: &SentenceCheck, language: Language) -> Option<Self> {
        if !check.is_marked() {
            return None;
        }
        let reasons: Vec<String> = language.findings(check).iter().map(|one| abridged(one, REASON_CHARS)).collect();
        let (verdict, separator) = (language.verdict(check), if language == Language::Chinese { "；" } else { "; " });
        let words = match reasons.is_empty() {
            true => verdict,
            false => language.say("export-mark", &json!({ "verdict": verdict, "reasons": reasons.join(separator) })),
        };
        let is_grave = check.verdict == Verdict::Unsupported;
        Some(Self { words: format!("{} {words}", if is_grave { '✗' } else { '?' }), is_grave })
    }
}

/// A sentence, and the space or line break that follows it. Its mark goes between the two.
pub fn split_ending(content: &[Inline]) -> (Vec<Inline>, Inline) {
    let (mut body, mut ending) = (content.to_vec(), plain(" "));
    while let Some(last) = body.last_mut() {
        match last {
            Inline::Break => ending = Inline::Break,
            Inline::Text { text, .. } if text.trim().is_empty() => {}
            Inline::Text { text, .. } => {
                text.truncate(text.trim_end().len());
                break;
            }
            _ => break,
        }
        body.pop();
    }
    (body, ending)
}
