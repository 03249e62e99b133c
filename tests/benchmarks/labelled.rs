//! The sentences that people labelled, and how a way of checking them is scored.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::{data, percent, text};

pub const FOLDS: u64 = 5;
/// Answers and the pages that they cite.
pub const CITED: [&str; 4] = ["claims/wice", "claims/lfqa", "claims/gensearch", "claims/citecheck-zh"];
/// Sentences that keep their source's words and change its meaning.
pub const CONTRAST: [&str; 4] = ["contrast/bump", "contrast/summedits", "contrast/faithbench", "contrast/pawsx-zh"];
/// A Chinese sentence against an English source.
pub const ACROSS: [&str; 1] = ["contrast/xnli-zh-en"];

pub struct Labelled {
    pub file: &'static str,
    /// By source, so that claims about one page are never on both sides of a split.
    pub fold: u64,
    pub is_supported: bool,
    pub claim: String,
    pub source: String,
}

pub fn load(files: &[&'static str]) -> Vec<Labelled> {
    let each = files.iter().flat_map(|&file| {
        data(file).into_iter().map(move |line| {
            let mut hasher = DefaultHasher::new();
            text(&line, "source").chars().take(100).for_each(|c| c.hash(&mut hasher));
            let (claim, source) = (text(&line, "claim").into(), text(&line, "source").into());
            Labelled { file, fold: hasher.finish() % FOLDS, is_supported: line["label"] == "supported", claim, source }
        })
    });
    each.collect()
}

pub fn all() -> Vec<Labelled> {
    load(&[&CITED[..], &CONTRAST, &ACROSS].concat())
}

/// `passes` takes a position among `items`.
pub fn report(title: &str, items: &[Labelled], passes: impl Fn(usize) -> bool) {
    println!("\n{title}\n{:22} balanced accuracy   unsupported passed   supported marked", "");
    let row = |name: &str, [passed, marked]: [f64; 2]| {
        println!("{name:22} {:17.1} {passed:20.1} {marked:18.1}", 100.0 - (passed + marked) / 2.0);
    };
    for group in [&CITED[..], &CONTRAST, &ACROSS] {
        let mut mean = [0.0; 2];
        for file in group {
            let errors = [false, true].map(|label| {
                let own = (0..items.len()).filter(|at| items[*at].file == *file && items[*at].is_supported == label);
                percent(own.map(|at| passes(at) != label))
            });
            row(file, errors);
            mean = [0, 1].map(|kind| mean[kind] + errors[kind] / group.len() as f64);
        }
        if group.len() > 1 {
            row("  mean of the four", mean);
        }
    }
}
