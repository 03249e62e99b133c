//! Finds the passages that fit a question.
//!
//! Texts are not cut into fixed chunks. A passage is grown around each sentence that matches, so the sentence that
//! answers is never parted from the one that names its subject. Passages are scored by BM25.

use std::collections::{BTreeMap, BinaryHeap};

use footnote_protocol::Span;

use crate::Index;
use crate::terms::terms;

/// What a model is shown at a time.
const PASSAGE_CHARS: usize = 600;
/// A pasted essay is matched by its opening.
const QUERY_TERMS: usize = 200;
/// How much the matches in the central sentence, and those in the title, add to the passage's own.
const CENTRE_WEIGHT: f64 = 0.5;
const TITLE_WEIGHT: f64 = 0.5;
const MEANING_WEIGHT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// A position in the list of texts.
    pub text: usize,
    pub span: Span,
    pub score: f64,
}

/// One score from that by words, which is about 1 for a passage that holds the whole query, and the cosine by meaning.
/// Words weigh more: a small model blurs the names and figures that most questions turn on.
pub fn fused(by_words: f64, cosine: Option<f32>) -> f64 {
    by_words + MEANING_WEIGHT * f64::from(cosine.unwrap_or_default().max(0.0))
}

/// Passages of up to `chars` characters that share a term with `query`, best first and never overlapping.
pub fn rank<'a>(query: &str, texts: &'a [&'a Index<'a>], chars: usize) -> impl Iterator<Item = Passage> + use<'a> {
    let mut ranking = Ranking::new(query, texts, chars);
    std::iter::from_fn(move || ranking.next().map(|window| ranking.passage(window)))
}

/// What to show of each text, within `budget` characters in all: the `preferred` passages for up to half of it, the
/// best passage of each text, the best of the rest, then the texts' openings. The spans are in reading order, with neighbours joined.
pub fn select(query: &str, texts: &[&Index<'_>], budget: usize, preferred: &[Passage]) -> Vec<Vec<Span>> {
    let chars = PASSAGE_CHARS.min(budget / texts.len().max(1));
    let mut ranking = Ranking::new(query, texts, chars);
    let mut best_of_each = vec![None; texts.len()];
    let mut others = Vec::new();
    while let Some(window) = ranking.next() {
        match &mut best_of_each[window.text] {
            slot @ None => *slot = Some(window),
            Some(_) => others.push(window),
        }
    }
    let openings =
        best_of_each.iter().enumerate().filter(|(text, best)| best.is_none() && !texts[*text].units.is_empty());
    let openings: Vec<Window> = openings.map(|(text, _)| ranking.grow(text, 0)).collect();

    let mut shown: Vec<Vec<bool>> = texts.iter().map(|text| vec![false; text.units.len()]).collect();
    let mut left = budget;
    let mut show = |text: usize, first: usize, last: usize| {
        // The space after a passage counts too, since it is shown if the next one is.
        let units = &texts[text].units;
        let with_gap =
            |unit: usize| units.get(unit + 1).map_or(units[unit].chars.1, |next| next.chars.0) - units[unit].chars.0;
        let cost: usize = (first..=last).filter(|&unit| !shown[text][unit]).map(with_gap).sum();
        let fits = cost <= left;
        if fits {
            left -= cost;
            shown[text][first..=last].fill(true);
        }
        fits
    };
    let mut share = budget / 2;
    for Passage { text, span, .. } in preferred {
        let unit_at =
            |position| texts[*text].units.partition_point(|unit| unit.span.start <= position).saturating_sub(1);
        let (first, last) = (unit_at(span.start), unit_at(span.end.saturating_sub(1)));
        let Some(rest) = share.checked_sub(texts[*text].chars(first, last)) else { break };
        share = rest;
        show(*text, first, last);
    }
    for window in best_of_each.into_iter().flatten().chain(openings).chain(others) {
        show(window.text, window.first, window.last);
    }
    let mut open: Vec<usize> = (0..texts.len()).collect();
    for unit in 0.. {
        open.retain(|&text| unit < texts[text].units.len() && show(text, unit, unit));
        if open.is_empty() {
            break;
        }
    }
    texts.iter().zip(shown).map(|(text, shown)| runs(text, &shown)).collect()
}

/// The whole text in parts of up to `chars` characters, cut between sentences.
pub fn parts(text: &Index<'_>, chars: usize) -> Vec<Span> {
    let mut parts = Vec::new();
    let mut first = 0;
    for last in 0..text.units.len() {
        if last + 1 == text.units.len() || text.chars(first, last + 1) > chars {
            parts.push(text.span(first, last));
            first = last + 1;
        }
    }
    parts
}

fn runs(text: &Index<'_>, shown: &[bool]) -> Vec<Span> {
    let mut next = 0;
    let runs = shown.chunk_by(|a, b| a == b).filter_map(|run| {
        next += run.len();
        run[0].then(|| text.span(next - run.len(), next - 1))
    });
    runs.collect()
}

/// Units `first..=last` of one text. The field order makes ties go to the earlier text and place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    text: usize,
    centre: usize,
    first: usize,
    last: usize,
    /// In millionths, to be ordered.
    score: u64,
}

struct Ranking<'a> {
    texts: &'a [&'a Index<'a>],
    chars: usize,
    weights: Vec<f64>,
    /// For each text, the query's terms that each matching unit holds, once for each occurrence.
    matches: Vec<BTreeMap<usize, Vec<usize>>>,
    title_scores: Vec<f64>,
    mean_terms: f64,
    taken: Vec<Vec<bool>>,
    queue: BinaryHeap<(u64, std::cmp::Reverse<Window>)>,
}

impl<'a> Ranking<'a> {
    fn new(query: &str, texts: &'a [&'a Index<'a>], chars: usize) -> Self {
        let units: usize = texts.iter().map(|text| text.units.len()).sum();
        let mut matches = vec![BTreeMap::<usize, Vec<usize>>::new(); texts.len()];
        let mut title_scores = vec![0.0; texts.len()];
        let mut weights = Vec::new();
        for (id, term) in terms(query).iter().take(QUERY_TERMS).enumerate() {
            let holders: usize = texts.iter().map(|text| text.occurrences(term).chunk_by(|a, b| a == b).count()).sum();
            let weight = (1.0 + (units as f64 - holders as f64 + 0.5) / (holders as f64 + 0.5)).ln();
            weights.push(weight);
            for (position, text) in texts.iter().enumerate() {
                for &unit in text.occurrences(term) {
                    matches[position].entry(unit as usize).or_default().push(id);
                }
                if text.title_terms.contains(term) {
                    title_scores[position] += weight;
                }
            }
        }
        let all_terms: usize = texts.iter().flat_map(|text| &text.units).map(|unit| unit.terms).sum();
        let mut ranking = Self {
            texts,
            chars,
            weights,
            matches,
            title_scores,
            mean_terms: all_terms as f64 / units.max(1) as f64,
            taken: texts.iter().map(|text| vec![false; text.units.len()]).collect(),
            queue: BinaryHeap::new(),
        };
        let centres =
            ranking.matches.iter().enumerate().flat_map(|(text, units)| units.keys().map(move |&unit| (text, unit)));
        let windows = centres.map(|(text, centre)| ranking.grow(text, centre));
        ranking.queue = windows.map(|window| (window.score, std::cmp::Reverse(window))).collect();
        ranking
    }

    fn next(&mut self) -> Option<Window> {
        loop {
            let window = self.queue.pop()?.1.0;
            let taken = &mut self.taken[window.text];
            if !taken[window.first..=window.last].contains(&true) {
                taken[window.first..=window.last].fill(true);
                return Some(window);
            }
            // A better passage took some of its sentences, so it must compete again with what is left.
            if !taken[window.centre] {
                let smaller = self.grow(window.text, window.centre);
                self.queue.push((smaller.score, std::cmp::Reverse(smaller)));
            }
        }
    }

    fn passage(&self, window: Window) -> Passage {
        let span = self.texts[window.text].span(window.first, window.last);
        Passage { text: window.text, span, score: window.score as f64 / 1e6 }
    }

    /// Adds whichever neighbour in the paragraph matches better, for as long as one fits.
    fn grow(&self, text: usize, centre: usize) -> Window {
        let index = self.texts[text];
        let (mut first, mut last) = (centre, centre);
        loop {
            let is_free = |&unit: &usize| unit < index.units.len() && !self.taken[text][unit];
            let in_paragraph = |&unit: &usize| index.units[unit].paragraph == index.units[centre].paragraph;
            let fits = |&unit: &usize| index.chars(first.min(unit), last.max(unit)) <= self.chars;
            // A heading or a label means little without what follows it.
            let is_label =
                index.chars(first, last) < 60 && !index.span(first, last).of(index.text).ends_with(['.', '。']);
            let before = first.checked_sub(1).filter(is_free).filter(in_paragraph).filter(fits);
            let after = Some(last + 1).filter(is_free).filter(|unit| is_label || in_paragraph(unit)).filter(fits);
            match (before, after) {
                (Some(before), Some(after)) if self.bm25(text, before, before) > self.bm25(text, after, after) => {
                    first = before
                }
                (_, Some(after)) => last = after,
                (Some(before), None) => first = before,
                (None, None) => break,
            }
        }
        let score = self.bm25(text, first, last)
            + CENTRE_WEIGHT * self.bm25(text, centre, centre)
            + TITLE_WEIGHT * self.title_scores[text];
        Window { text, centre, first, last, score: (score * 1e6) as u64 }
    }

    fn bm25(&self, text: usize, first: usize, last: usize) -> f64 {
        const K1: f64 = 0.9;
        const B: f64 = 0.3;
        let mut found: Vec<usize> = self.matches[text].range(first..=last).flat_map(|(_, ids)| ids).copied().collect();
        found.sort_unstable();
        let units = &self.texts[text].units[first..=last];
        let length = units.iter().map(|unit| unit.terms).sum::<usize>() as f64 / (self.mean_terms * units.len() as f64);
        let saturate = |count: f64| count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length));
        found.chunk_by(|a, b| a == b).map(|same| self.weights[same[0]] * saturate(same.len() as f64)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filler(sentences: usize) -> String {
        (0..sentences).map(|n| format!("Paragraph {n} is about the weather on an ordinary day.\n\n")).collect()
    }

    #[test]
    fn the_answer_stays_with_the_sentence_that_names_its_subject() {
        let text = format!("{}The mill stands by the quay. It closed in 1957.\n\n{}", filler(40), filler(40));
        let index = Index::new("", &text);
        let best = rank("When did the mill by the quay stop?", &[&index], 400).next().unwrap();
        assert_eq!(best.span.of(&text), "The mill stands by the quay. It closed in 1957.");
    }

    #[test]
    fn chinese_passages_are_found() {
        let text = "上海是直辖市。\n\n长江全长约6300公里。\n\n黄河流经九个省区。";
        let index = Index::new("", text);
        let found: Vec<&str> = rank("长江有多长？", &[&index], 400).map(|passage| passage.span.of(text)).collect();
        assert_eq!(found, ["长江全长约6300公里。"]);
    }

    #[test]
    fn a_selection_fits_its_budget_and_has_something_of_every_text() {
        let long = format!("{}The mill closed in 1957.\n\n{}", filler(300), filler(300));
        let unrelated = filler(50);
        let spans = select("mill", &[&Index::new("", &long), &Index::new("", &unrelated)], 1000, &[]);
        assert!(spans[0].iter().any(|span| span.of(&long).contains("1957")));
        assert_eq!(spans[1][0].start, 0);
        assert!(spans.iter().flatten().map(|span| span.end - span.start).sum::<usize>() <= 1000);
    }

    #[test]
    fn a_short_text_is_shown_whole() {
        let text = "One. The mill.\n\nThree.";
        assert_eq!(select("mill", &[&Index::new("", text)], 1000, &[]), [[Span { start: 0, end: text.len() }]]);
    }

    #[test]
    fn text_with_no_breaks_still_gives_passages_and_parts_within_their_size() {
        let text = "磨坊".repeat(2000);
        let index = Index::new("", &text);
        assert!(rank("磨坊", &[&index], 400).all(|passage| passage.span.of(&text).chars().count() <= 400));
        let parts = parts(&index, 1000);
        assert!(parts.len() > 3);
        assert_eq!(parts.iter().map(|span| span.of(&text)).collect::<String>(), text);
    }
}
