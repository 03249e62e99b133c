//! A text cut into sentences, with where each term occurs.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound;

use footnote_protocol::Span;

use crate::sentences::{split, trimmed};
use crate::terms::{term, terms, words};

/// Longer sentences are cut, so that any unit fits in a quotation.
const UNIT_CHARS: usize = 380;

pub struct Index<'a> {
    pub text: &'a str,
    pub(crate) title_terms: Vec<String>,
    pub(crate) units: Vec<Unit>,
    term_ids: BTreeMap<String, usize>,
    /// For each term, the unit of each occurrence, in order.
    postings: Vec<Vec<u32>>,
}

pub(crate) struct Unit {
    pub span: Span,
    /// The whole sentence, of which a unit may be a piece.
    pub sentence: Span,
    /// Characters from the start of the text to the unit's two ends.
    pub chars: (usize, usize),
    pub paragraph: usize,
    pub terms: usize,
}

impl<'a> Index<'a> {
    pub fn new(title: &str, text: &'a str) -> Self {
        let mut index = Self {
            text,
            title_terms: terms(title),
            units: Vec::new(),
            term_ids: BTreeMap::new(),
            postings: Vec::new(),
        };
        // Stemming is the slow part, and most words recur.
        let mut known: HashMap<&str, Option<usize>> = HashMap::new();
        let (mut position, mut chars, mut paragraph) = (0, 0, 0);
        let sentences = split(text).into_iter().flat_map(|sentence| rows_apart(text, sentence));
        for (span, sentence) in
            sentences.flat_map(|sentence| cut(text, sentence).into_iter().map(move |piece| (piece, sentence)))
        {
            let gap = &text[position..span.start];
            paragraph += usize::from(gap.matches('\n').count() > 1);
            let first = chars + gap.chars().count();
            (position, chars) = (span.end, first + span.of(text).chars().count());
            let mut count = 0;
            words(span.of(text), |word| {
                if let Some(id) = *known.entry(word).or_insert_with(|| term(word).map(|term| index.intern(term))) {
                    index.postings[id].push(index.units.len() as u32);
                    count += 1;
                }
            });
            index.units.push(Unit { span, sentence, chars: (first, chars), paragraph, terms: count });
        }
        index
    }

    fn intern(&mut self, term: String) -> usize {
        *self.term_ids.entry(term).or_insert_with(|| {
            self.postings.push(Vec::new());
            self.postings.len() - 1
        })
    }

    pub(crate) fn occurrences(&self, term: &str) -> &[u32] {
        self.term_ids.get(term).map_or(&[], |&id| &self.postings[id])
    }

    /// Also those of terms that begin the same way, as "historian" and "historical" do, which stemming keeps apart.
    pub(crate) fn kindred_occurrences<'s>(&'s self, term: &'s str) -> impl Iterator<Item = u32> + 's {
        let is_long = term.len() >= 5 && term.bytes().all(|byte| byte.is_ascii_alphabetic());
        let root = if is_long { &term[..(term.len() - 2).max(5)] } else { term };
        let onward = self.term_ids.range::<str, _>((Bound::Included(root), Bound::Unbounded));
        let kindred =
            onward.take_while(move |(other, _)| if is_long { other.starts_with(root) } else { *other == term });
        kindred.flat_map(|(_, &id)| self.postings[id].iter().copied())
    }

    /// From the start of unit `first` to the end of unit `last`.
    pub(crate) fn span(&self, first: usize, last: usize) -> Span {
        Span { start: self.units[first].span.start, end: self.units[last].span.end }
    }

    pub(crate) fn chars(&self, first: usize, last: usize) -> usize {
        self.units[last].chars.1 - self.units[first].chars.0
    }
}

/// The rows of a table may look like the wrapped lines of one sentence.
fn rows_apart(text: &str, sentence: Span) -> Vec<Span> {
    if !sentence.of(text).contains(" | ") {
        return vec![sentence];
    }
    sentence.lines(text).filter_map(|line| trimmed(text, line.start, line.end)).collect()
}

/// Cuts at the last clause break, or failing that the last space, that leaves a piece of some length.
fn cut(text: &str, sentence: Span) -> Vec<Span> {
    let mut pieces = Vec::new();
    let mut start = sentence.start;
    while let Some((limit, _)) = text[start..sentence.end].char_indices().nth(UNIT_CHARS) {
        let head = &text[start..start + limit];
        let after = |marks: &[&str]| {
            marks.iter().filter_map(|mark| Some(head.rfind(mark)? + mark.len())).max().filter(|&end| end > limit / 3)
        };
        let end = start + after(&["\n", "; ", "；"]).or(after(&[", ", "，"])).or(after(&[" "])).unwrap_or(limit);
        pieces.extend(trimmed(text, start, end));
        start = end;
    }
    pieces.extend(trimmed(text, start, sentence.end));
    pieces
}
