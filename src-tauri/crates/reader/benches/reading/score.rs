//! Precision, recall and F1 over shingles of four tokens, as the article extraction benchmark defines them.

use std::collections::HashMap;
use std::fmt;

use regex::Regex;

pub struct Scorer(Regex);

/// One page's shares. Each is None when there is nothing to take a share of.
#[derive(Clone, Copy)]
pub struct PageScore {
    pub precision: Option<f64>,
    pub recall: Option<f64>,
}

impl Scorer {
    pub fn new(splits_chinese: bool) -> Self {
        // Python's \w, which unlike this crate's leaves out combining marks.
        let chinese = r"[\x{4e00}-\x{9fff}]|[\pL\pN_--\x{4e00}-\x{9fff}]+";
        Self(Regex::new(if splits_chinese { chinese } else { r"[\pL\pN_]+" }).unwrap())
    }

    pub fn score(&self, extracted: &str, truth: &str) -> PageScore {
        let (extracted, truth) = (self.shingles(extracted), self.shingles(truth));
        let matches: usize = extracted.iter().map(|(key, &count)| count.min(*truth.get(key).unwrap_or(&0))).sum();
        let share = |total: usize| (total > 0).then(|| matches as f64 / total as f64);
        PageScore { precision: share(extracted.values().sum()), recall: share(truth.values().sum()) }
    }

    fn shingles(&self, text: &str) -> HashMap<String, usize> {
        let tokens: Vec<&str> = self.0.find_iter(text).map(|token| token.as_str()).collect();
        let mut counts = HashMap::new();
        for shingle in tokens.windows(tokens.len().clamp(1, 4)) {
            *counts.entry(shingle.join(" ")).or_default() += 1;
        }
        counts
    }
}

pub struct Summary {
    precision: f64,
    recall: f64,
}

impl Summary {
    pub fn of<'a>(pages: impl Iterator<Item = &'a PageScore> + Clone) -> Self {
        let mean = |shares: Vec<f64>| shares.iter().sum::<f64>() / shares.len().max(1) as f64;
        Self {
            precision: mean(pages.clone().filter_map(|page| page.precision).collect()),
            recall: mean(pages.filter_map(|page| page.recall).collect()),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { precision, recall } = self;
        let f1 = 2.0 * precision * recall / (precision + recall);
        write!(f, "F1 {f1:.3}  precision {precision:.3}  recall {recall:.3}")
    }
}
