//! An answer's Markdown and citation marks, then the text check against the second half of that same text.

#![no_main]

use footnote_evidence::check::{Checker, Circumstances};
use footnote_evidence::markdown::{claims, parse, plain, with_citations, write};
use footnote_protocol::{Snapshot, SourceKind};

libfuzzer_sys::fuzz_target!(|markdown: &str| {
    let half = &markdown[markdown.floor_char_boundary(markdown.len() / 2)..];
    let snapshots = [snapshot(1, SourceKind::Page, half), snapshot(2, SourceKind::Computation, half)];
    let circumstances = Circumstances {
        gathered_sources: true,
        is_by_model: true,
        leaves_citing_to_us: markdown.len().is_multiple_of(2),
        was_opened: &|_| false,
    };
    let blocks = parse(markdown);
    let checked = Checker::new(&snapshots, "").answer(&blocks, circumstances);
    assert_eq!(checked.len(), claims(&blocks).len());
    for evidence in checked.iter().flat_map(|checked| &checked.sentence.evidence) {
        assert_eq!(evidence.span.of(half), evidence.text);
    }
    let cited = with_citations(blocks, &Vec::from_iter(checked.into_iter().map(|checked| checked.sentence)));
    plain(&parse(&write(&cited, &|source| format!("[{source}]"))));
});

fn snapshot(id: u32, kind: SourceKind, text: &str) -> Snapshot {
    Snapshot {
        id,
        source: id,
        kind,
        title: String::new(),
        url: None,
        published: None,
        taken: Default::default(),
        hash: String::new(),
        text: text.into(),
        links: Vec::new(),
        author: None,
        pages: Default::default(),
        outline: Default::default(),
        doi: None,
        tables: Vec::new(),
        picture: None,
        file: None,
        work: None,
    }
}
