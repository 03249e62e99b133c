//! Search hits as sources.

use footnote_net::{canonical, without_fragment};
use footnote_protocol::SourceKind;
use footnote_search::Hit;
use footnote_store::NewSnapshot;

pub const NOTHING_FOUND: &str = "Nothing was found. Try other words once, or tell the user so.";

/// Makes a source of a hit whose page was not opened.
pub fn snippet(hit: Hit) -> NewSnapshot {
    let title = if hit.title.is_empty() { hit.url.to_string() } else { hit.title };
    let new = NewSnapshot::new(canonical(&hit.url), SourceKind::Snippet, title, hit.snippet);
    NewSnapshot { url: Some(without_fragment(&hit.url)), published: hit.published, work: hit.work, ..new }
}
