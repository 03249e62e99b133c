//! The time of the trace, and how it grows.

use std::time::{Duration, Instant};

use footnote_evidence::check::{Checker, Circumstances};
use footnote_evidence::markdown::{escape, parse};
use footnote_protocol::{Snapshot, SourceKind};

use crate::{data, text};

const PAGE_BYTES: usize = 50_000;

pub fn run() {
    let corpus = data("questions/squad/docs").iter().map(|page| text(page, "text")).collect::<Vec<_>>().join("\n\n");
    let [base, tenfold] = [1, 10].map(|times| (0..3).map(|_| time(&corpus, 20 * times)).min().unwrap());
    println!("Trace, 40 sentences against 20 pages of 50 kB: {base:.0?}");
    println!(
        "Ten times the sentences and pages: {tenfold:.0?}, or {:.1} times as long",
        tenfold.div_duration_f64(base)
    );
}

/// Two sentences for each page, taken from it and each with a word left out.
fn time(corpus: &str, pages: usize) -> Duration {
    let page = |number: usize| {
        let start = corpus.floor_char_boundary(number * PAGE_BYTES % (corpus.len() - PAGE_BYTES));
        Snapshot {
            author: None,
            pages: Default::default(),
            outline: Default::default(),
            tables: Vec::new(),
            picture: None,
            doi: None,
            file: None,
            work: None,
            id: number as u32 + 1,
            source: number as u32 + 1,
            kind: SourceKind::Page,
            title: String::new(),
            url: None,
            published: None,
            taken: Default::default(),
            hash: String::new(),
            text: corpus[start..corpus.floor_char_boundary(start + PAGE_BYTES)].into(),
            links: Vec::new(),
        }
    };
    let snapshots: Vec<Snapshot> = (0..pages).map(page).collect();
    let sentences = snapshots.iter().flat_map(|snapshot| {
        let long = snapshot
            .text
            .split(". ")
            .skip(20)
            .filter(|sentence| sentence.len() > 100 && !sentence.contains(['\n', '.']));
        long.step_by(30)
            .take(2)
            .map(|sentence| format!("{} [{}].\n\n", escape(sentence.split_once(' ').unwrap().1), snapshot.source))
    });
    let answer: String = sentences.collect();
    let began = Instant::now();
    let circumstances =
        Circumstances { leaves_citing_to_us: false, gathered_sources: true, is_by_model: true, was_opened: &|_| true };
    let checks = Checker::new(&snapshots, "").answer(&parse(&answer), circumstances);
    assert!(checks.len() >= 2 * pages);
    began.elapsed()
}
