//! Finds the passage that answers a question, by words alone, or says that a text has none.

use std::sync::LazyLock;

use footnote_protocol::Span;
use regex::Regex;

use crate::figures::figures;
use crate::terms::{is_chinese, is_han, terms};
use crate::{Index, rank};

pub const QUOTATION_CHARS: usize = 600;
const CANDIDATES: usize = 4;
/// A passage must hold this share of the question's terms. Chinese has more of them, since they overlap.
const ENOUGH: f64 = 0.45;
const ENOUGH_IN_CHINESE: f64 = 0.3;

pub struct Quotation {
    pub passage: Span,
    /// The sentence in it that matches best.
    pub sentence: Span,
}

/// These say what sort of answer is wanted, or stand for the document. An answer seldom has them.
fn subject_of(question: &str) -> String {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        let english = "years?|names?|named|called|types?|kinds?|part|used|known|term|example|(?:an)?other|one|main|date|time\
                       |paper|study|document|contract|agreement|article|authors?";
        let chinese = "为什么|什么时候|什么|哪[一里个些]?|多少|怎么样?|怎样|如何|是否|本文|本合同|[谁几的是了有在吗呢]";
        Regex::new(&format!(r"(?i)(?-u:\b)(?:{english})(?-u:\b)|{chinese}")).expect("valid")
    });
    let subject = FRAME.replace_all(question, " ");
    let words = subject.split(|c: char| !c.is_alphanumeric() && c != '.');
    let words: Vec<&str> = words.filter(|word| word.chars().count() > 1 || !word.starts_with(is_han)).collect();
    Some(words.join(" ")).filter(|subject| !terms(subject).is_empty()).unwrap_or_else(|| question.into())
}

/// With `needs_figure`, only a sentence that has a number or a date can answer.
pub fn quotation(question: &str, text: &Index<'_>, needs_figure: bool) -> Option<Quotation> {
    let subject = subject_of(question);
    let holders: Vec<Vec<u32>> = terms(&subject).iter().map(|term| text.kindred_occurrences(term).collect()).collect();
    let held = |span: Span| {
        holders.iter().filter(|units| units.iter().any(|unit| span.contains(text.units[*unit as usize].span))).count()
    };
    let share = if is_chinese(question) { ENOUGH_IN_CHINESE } else { ENOUGH };
    let least = ((holders.len() as f64 * share).ceil() as usize).max(holders.len().min(2));
    let texts = [text];
    let candidates = rank(&subject, &texts, QUOTATION_CHARS).take(CANDIDATES).filter(|found| held(found.span) >= least);
    let quotations = candidates.filter_map(|found| {
        let sentences = text.units.iter().rev().map(|unit| unit.span).filter(|span| found.span.contains(*span));
        let fitting =
            sentences.filter(|span| !needs_figure || held(*span) > 0 && !figures(span.of(text.text)).is_empty());
        Some(Quotation { passage: found.span, sentence: fitting.max_by_key(|span| held(*span))? })
    });
    quotations.min_by_key(|found| std::cmp::Reverse(held(found.passage) + held(found.sentence)))
}
