use std::io::{Cursor, read_to_string};

use footnote_evidence::check::{Checker, Circumstances};
use footnote_evidence::markdown::{parse, with_citations};
use footnote_export::{Detail, Paper, Reference};
use footnote_protocol::record::Job;
use footnote_protocol::{Language, Snapshot, Source, Turn, TurnStatus};
use serde_json::{Value, json};

pub const MILL: &str = "The mill was built in 1793 by Agnes Thorne. The mill closed in 1957, and reopened as a museum.";

/// One checked answer. Each of `sources` holds what sets it apart from a plain page about the mill.
pub fn paper(answer: &str, sources: &[Value]) -> Paper {
    let described = (1..).zip(sources).map(|(id, own)| {
        let mut fields = json!({
            "id": id, "source": id, "snapshot": id, "kind": "page", "title": "Tide mill", "text": MILL, "hash": "",
            "url": format!("https://example.org/{id}"), "taken": "2026-03-01T00:00:00Z", "links": [],
        });
        fields.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        fields
    });
    let described: Vec<Value> = described.collect();
    let snapshots: Vec<Snapshot> = serde_json::from_value(json!(described)).unwrap();
    let sources: Vec<Source> = serde_json::from_value(json!(described)).unwrap();
    let circumstances =
        Circumstances { gathered_sources: false, is_by_model: true, leaves_citing_to_us: false, was_opened: &|_| true };
    let checked = Checker::new(&snapshots, "").answer(&parse(answer), circumstances);
    let sentences: Vec<_> = checked.into_iter().map(|checked| checked.sentence).collect();
    let turn = Turn {
        id: 1,
        previous: None,
        versions: Vec::new(),
        question: "The mill?".into(),
        asked: snapshots.first().map(|first| first.taken).unwrap_or_default(),
        attachments: Vec::new(),
        unread_files: Vec::new(),
        job: Job::Answer,
        research: None,
        revision: None,
        has_grid: false,
        figures: Vec::new(),
        referred_tables: Vec::new(),
        status: TurnStatus::Done,
        steps: Vec::new(),
        model: None,
        mode: None,
        answer: answer.into(),
        blocks: with_citations(parse(answer), &sentences),
        sentences,
        is_checking: false,
        summary: None,
        first_version: None,
        error: None,
        usage: Default::default(),
        ms: 0,
    };
    let reference =
        |source: Source| (source.id, Reference { source, retrieved: jiff::civil::date(2026, 3, 1), working: None });
    Paper {
        title: turn.question.clone(),
        language: Language::English,
        zone: jiff::tz::TimeZone::UTC,
        turns: vec![turn],
        sources: sources.into_iter().map(reference).collect(),
        pictures: Default::default(),
        tables: Default::default(),
        detail: Detail::Full,
        style: None,
    }
}

pub fn markdown(paper: &Paper) -> String {
    footnote_export::markdown(paper, None).text
}

/// One part of the Word document, all of whose parts must be well-formed.
pub fn word_part(paper: &Paper, name: &str) -> String {
    let mut zip = zip::ZipArchive::new(Cursor::new(footnote_export::word(paper).unwrap())).unwrap();
    for position in 0..zip.len() {
        if let Ok(text) = read_to_string(zip.by_index(position).unwrap()) {
            resvg::usvg::roxmltree::Document::parse(&text).unwrap();
        }
    }
    read_to_string(zip.by_name(&format!("word/{name}.xml")).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
