//! Cuts a sentence into clauses, and finds the words that say what each figure is of.

use std::borrow::Cow;
use std::sync::LazyLock;

use footnote_protocol::Span;
use regex::Regex;

use crate::figures::Figure;

/// They cover the text between them. Each begins with the word or sign that opens it.
pub(super) fn clauses(text: &str) -> Vec<Span> {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| {
        let words = "and|but|while|whereas|versus|vs|compared|against";
        Regex::new(&format!(r", |[;\n，；、。]| \| |(?i-u:\b(?:{words})\b)|而")).expect("valid")
    });
    let mut starts = vec![0];
    starts.extend(BREAK.find_iter(text).map(|found| found.start()).filter(|start| *start > 0));
    between(&starts, text.len())
}

pub(super) fn clause_at(text: &str, position: usize) -> Span {
    clauses(text).into_iter().rfind(|clause| clause.start <= position).unwrap_or(Span { start: 0, end: 0 })
}

/// The sentence in parts that each have a quantity. A clause with none sets the topic, and goes with the next one.
pub(super) fn statements(text: &str, figures: &[Figure]) -> Vec<Span> {
    let quantities: Vec<Span> =
        figures.iter().filter(|figure| figure.is_quantity()).map(|figure| figure.span).collect();
    let clauses = clauses(text);
    let mut starts = vec![0];
    for pair in quantities.windows(2) {
        let (gap_start, gap_end) = (pair[0].end, pair[1].start);
        let clause = clauses.iter().map(|clause| clause.start).find(|start| (gap_start..=gap_end).contains(start));
        // "From 100 in 2023 to 120 in 2024" is two statements, and "3 to 5" is one.
        let gap = Span { start: gap_start, end: gap_end }.of(text);
        let step = [" to ", " from ", " than "].iter().filter_map(|word| gap.rfind(word)).max().filter(|at| *at > 0);
        starts.extend(clause.or(step.map(|at| gap_start + at)));
    }
    between(&starts, text.len())
}

/// Whether the figure is what the sentence compares with, so that the words before it are not about it.
pub(super) fn is_baseline(text: &str, figure: &Figure) -> bool {
    let before = text[..figure.span.start].trim_end();
    [" from", " than", " against", " with", " versus", "从", "由", "比", "较"].iter().any(|word| before.ends_with(word))
}

/// The text without what it is compared with, as in "unlike Basic," and "more than in 2022".
pub(super) fn without_comparisons(text: &str) -> Cow<'_, str> {
    static COMPARISON: LazyLock<Regex> = LazyLock::new(|| {
        let english = r"(?i-u:\b(?:unlike|than|compared (?:with|to)|ahead of|behind|instead of)) [^,;0-9$€£]*(?:(?:19|20)[0-9]{2})?";
        Regex::new(&format!("{english}|[与和跟][^，。]{{1,12}}相比|(?:相比|相较|不同)于?[^，。]{{1,12}}，"))
            .expect("valid")
    });
    COMPARISON.replace_all(text, " ")
}

/// The subject that goes with `figure` in "wind and solar supplied 27% and 11% respectively".
pub(super) fn respective_subject(text: &str, figures: &[Figure], figure: &Figure) -> Option<Span> {
    static AND: LazyLock<Regex> = LazyLock::new(|| Regex::new(",? and |, |[、，和与及]").expect("valid"));
    if !text.contains("respectively") && !text.contains("分别") {
        return None;
    }
    let series: Vec<&Figure> =
        figures.iter().filter(|other| other.is_quantity() && other.is_comparable(figure)).collect();
    let lead = &text[..series.first()?.span.start];
    let starts: Vec<usize> = [0].into_iter().chain(AND.find_iter(lead).map(|and| and.end())).collect();
    let subjects = between(&starts, lead.len());
    let first = subjects.len().checked_sub(series.len()).filter(|_| series.len() > 1)?;
    subjects.get(first + series.iter().position(|other| other.span == figure.span)?).copied()
}

fn between(starts: &[usize], end: usize) -> Vec<Span> {
    let ends = starts.iter().skip(1).copied().chain([end]);
    starts.iter().zip(ends).map(|(&start, end)| Span { start, end }).collect()
}
