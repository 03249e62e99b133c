//! When opening an address needs the user's approval.
//!
//! A hostile page can talk a model into putting a private document's text in an address. So once a session holds
//! such a document, only addresses that the model cannot have composed are opened unasked.

use footnote_protocol::record::Entry;
use footnote_protocol::{Result, SourceKind};
use url::Url;

use crate::reading::without_fragment;
use crate::turn::Recorder;

pub fn is_needed(recorder: &Recorder, url: &Url) -> Result<bool> {
    let (history, session) = (&recorder.history, &recorder.session);
    if !history.sources(session)?.iter().any(|source| source.kind == SourceKind::Document) {
        return Ok(false);
    }
    let typed = recorder.with_branch(|branch| {
        branch.iter().any(|item| matches!(&item.entry, Entry::Question(question) if mentions(&question.text, url)))
    });
    Ok(!typed && !history.has_seen_address(session, &without_fragment(url))?)
}

/// People leave out the scheme, and put punctuation after an address.
fn mentions(text: &str, url: &Url) -> bool {
    let parts = |c: char| c.is_whitespace() || "<>\"“”，。；？！（）".contains(c);
    // Chinese may run straight into an address, or be part of one.
    let words = text.split(parts).flat_map(|word| word.split(|c: char| !c.is_ascii()).chain([word]));
    words.flat_map(|word| [word, word.trim_matches(['(', ')', '[', ']', '.', ',', ';', ':', '?', '!', '\''])]).any(
        |word| {
            let whole = if word.contains("://") { word.to_owned() } else { format!("{}://{word}", url.scheme()) };
            Url::parse(&whole).is_ok_and(|typed| without_fragment(&typed) == without_fragment(url))
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_address_counts_as_typed() {
        let url = |text| Url::parse(text).unwrap();
        for text in ["See (https://a.example/x?y=1).", "请看a.example/x?y=1这个页面", "<https://A.example/x?y=1#top>"]
        {
            assert!(mentions(text, &url("https://a.example/x?y=1")), "{text}");
            assert!(!mentions(text, &url("https://a.example/x?y=1&secret=2")), "{text}");
            assert!(!mentions(text, &url("https://a.example/x")), "{text}");
        }
    }
}
