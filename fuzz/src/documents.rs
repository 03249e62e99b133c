//! What holds of any document that a reader gives.

use footnote_protocol::Result;
use footnote_reader::{Document, Origin};

pub fn file(name: &str) -> Origin {
    Origin { name: name.into(), ..Origin::default() }
}

pub fn page() -> Origin {
    Origin { url: "https://mills.example/tide/".parse().ok(), content_type: Some("text/html".into()), ..file("page") }
}

/// Citations find their page or heading by these positions.
pub fn check(read: Result<Document>) {
    let Ok(Document { text, outline, pages, tables, .. }) = read else { return };
    assert!(!text.is_empty() && tables.iter().all(|table| table.lies_in(&text)));
    for starts in [outline.0.iter().map(|(start, _)| *start).collect(), pages.0] {
        assert!(starts.is_sorted() && starts.iter().all(|start| text.is_char_boundary(*start)), "{starts:?}");
    }
}
