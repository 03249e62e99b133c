//! The text check: is each sentence of an answer in the stored text of what it cites?
//!
//! Figures, quotations and names are traced by rule, and one that is missing decides the verdict. The rest is a
//! weighing of how the sentence's words lie in the source. None of it knows what is true.

mod across;
mod checked;
mod compare;
pub(crate) mod computation;
mod overlap;
mod polarity;
mod remarks;
pub mod score;
mod source;
#[cfg(test)]
mod tests;
mod tracing;
mod wording;

use std::cell::OnceCell;

use footnote_protocol::{Block, Difference, Flag, Method, SentenceCheck, Snapshot, SourceId, SourceKind, Verdict};

pub use self::checked::{Checked, verdict};
use self::checked::{PLAINLY, capped};
use self::compare::compare;
use self::computation::{Working, telling_span, workings};
use self::source::Source;
use crate::figures::{Figure, figures};
use crate::markdown::{Claim, claims};

/// Only this much of a sentence is compared, so that a model that never writes a full stop costs no more than one that does.
const SENTENCE_BYTES: usize = 4000;

/// What else decides how an answer is checked.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    /// Whether the turn brought in any source. If not, and none fits, the answer is the model's own and is not marked.
    pub gathered_sources: bool,
    /// The app's own words around its quotations are no claims.
    pub is_by_model: bool,
    /// The model was not asked to cite, so a sentence gets any source that has even part of it.
    pub leaves_citing_to_us: bool,
    pub was_opened: &'a dyn Fn(&str) -> bool,
}

pub struct Checker<'a> {
    sources: Vec<Source<'a>>,
    /// The figures in the user's questions.
    asked: Vec<Figure>,
    workings: OnceCell<Vec<Working>>,
}

impl<'a> Checker<'a> {
    /// `snapshots` are all of the session's, oldest first.
    pub fn new(snapshots: &'a [Snapshot], questions: &str) -> Self {
        Self {
            sources: snapshots.iter().map(Source::new).collect(),
            asked: figures(questions),
            workings: OnceCell::new(),
        }
    }

    pub fn answer(&self, blocks: &[Block], circumstances: Circumstances<'_>) -> Vec<Checked> {
        let claims = claims(blocks);
        let mut all: Vec<Checked> = claims.iter().map(|claim| self.with_best_citation(claim, circumstances)).collect();
        let used_sources =
            circumstances.gathered_sources || all.iter().any(|checked| !checked.sentence.sources.is_empty());
        for (checked, claim) in all.iter_mut().zip(&claims) {
            if !used_sources {
                (checked.sentence.is_claim, checked.sentence.verdict) = (false, Verdict::Unchecked);
            }
            let unopened =
                claim.links.iter().filter(|link| !(circumstances.was_opened)(link) && circumstances.is_by_model);
            unopened.for_each(|link| checked.flag_link(link));
        }
        all
    }

    /// A citation that is missing or wrong gives way to a source that plainly supports the sentence.
    fn with_best_citation(&self, claim: &Claim, circumstances: Circumstances<'_>) -> Checked {
        let Circumstances { is_by_model, leaves_citing_to_us, .. } = circumstances;
        let mut written = self.claim(claim, &claim.sources);
        if claim.sources.is_empty() && (!is_by_model || claim.is_label || remarks::is_remark(&claim.text)) {
            (written.sentence.is_claim, written.sentence.verdict) = (false, Verdict::Unchecked);
        }
        let is_lacking = matches!(written.sentence.verdict, Verdict::Uncited | Verdict::Unsupported)
            || written.sentence.flags.contains(&Flag::NoSuchSource);
        // A bare name is no sentence, and may be the whole answer.
        let is_ours_to_cite = leaves_citing_to_us && claim.sources.is_empty() && !claim.is_label;
        if !is_lacking && !is_ours_to_cite {
            return written;
        }
        let mut ids: Vec<SourceId> = self.sources.iter().map(|source| source.snapshot.source).collect();
        ids.sort_unstable();
        ids.dedup();
        let terms = crate::terms::terms(&claim.prose);
        let others =
            ids.into_iter().filter(|&id| self.might_support(&terms, claim, id)).map(|id| self.claim(claim, &[id]));
        // A computation has no words to weigh, so it may stand in only for no citation, never for a page that disagrees.
        let strength = |other: &Checked| other.odds().unwrap_or(if claim.sources.is_empty() { PLAINLY } else { 0.0 });
        let plain = others.filter(|other| match other.sentence.verdict {
            Verdict::Supported => leaves_citing_to_us || strength(other) >= PLAINLY,
            verdict => verdict == Verdict::Partial && leaves_citing_to_us && is_lacking,
        });
        match plain.min_by(|a, b| strength(b).total_cmp(&strength(a))) {
            Some(mut better) => {
                better.sentence.written = Some(claim.sources.clone());
                better
            }
            None => written,
        }
    }

    /// A quick test that spares most sources the whole comparison.
    fn might_support(&self, terms: &[String], claim: &Claim, id: SourceId) -> bool {
        self.versions(id).into_iter().map(|position| &self.sources[position]).any(|source| {
            if source.is_worked_out() {
                // Any sentence may have a 12 in it by chance.
                let is_shared = |figure: &Figure| source.figures().iter().any(|own| own.bears_out(figure).is_some());
                let shared = figures(&claim.prose).into_iter().filter(is_shared);
                return shared
                    .map(|figure| figure.span.of(&claim.prose).matches(char::is_numeric).count())
                    .sum::<usize>()
                    >= 3;
            }
            let found = terms.iter().filter(|term| !source.index().occurrences(term).is_empty()).count();
            found >= terms.len().clamp(1, 2) && found * 2 >= terms.len()
        })
    }

    /// A source's snapshots, newest first. Its snippets count only if the page was never opened.
    fn versions(&self, id: SourceId) -> Vec<usize> {
        let is_snippet = |position: &usize| self.sources[*position].snapshot.kind == SourceKind::Snippet;
        let all = (0..self.sources.len()).rev().filter(|&position| self.sources[position].snapshot.source == id);
        let (snippets, opened): (Vec<usize>, Vec<usize>) = all.partition(is_snippet);
        if opened.is_empty() { snippets } else { opened }
    }

    /// Checks `claim` as if it cited `cited`.
    pub fn claim(&self, claim: &Claim, cited: &[SourceId]) -> Checked {
        let mut sentence = SentenceCheck {
            index: claim.index,
            text: claim.text.clone(),
            sources: cited.to_vec(),
            written: None,
            is_claim: true,
            verdict: if cited.is_empty() { Verdict::Uncited } else { Verdict::Unsupported },
            flags: Vec::new(),
            differences: Vec::new(),
            method: Method::Text,
            evidence: Vec::new(),
        };
        let mut positions = Vec::new();
        for &id in cited {
            let versions = self.versions(id);
            if versions.is_empty() {
                add(&mut sentence, Difference { flag: Flag::NoSuchSource, claim: format!("[{id}]"), source: None });
            }
            positions.extend(versions);
        }
        if positions.is_empty() {
            return Checked { sentence, features: None, closest: Vec::new() };
        }
        let kind = |position: &usize| self.sources[*position].snapshot.kind;
        if positions.iter().all(|position| kind(position) == SourceKind::Snippet) {
            sentence.flags.push(Flag::SnippetOnly);
        }
        let (computations, texts): (Vec<usize>, Vec<usize>) =
            positions.into_iter().partition(|&position| self.sources[position].is_worked_out());
        let prose = &claim.prose[..claim.prose.floor_char_boundary(SENTENCE_BYTES)];
        let pages = texts.iter().map(|&position| self.sources[position].snapshot.pages.0.len()).max();
        let prose = &*remarks::without_page_numbers(prose, pages.unwrap_or_default());
        let claimed = figures(prose);
        let (computed, uses_result) = self.computed(&computations, &claimed, &mut sentence);

        let texts: Vec<&Source<'_>> = texts.iter().map(|&position| &self.sources[position]).collect();
        let mut comparison = compare(prose, &claimed, &texts, &computed);
        if texts.is_empty() {
            comparison.differences.retain(|difference| difference.flag == Flag::Number);
            comparison.features = None;
        }
        comparison.differences.into_iter().for_each(|difference| add(&mut sentence, difference));
        sentence.evidence.splice(0..0, comparison.evidence);
        let mut checked = Checked { sentence, features: comparison.features, closest: comparison.closest };
        let by_figures = if uses_result && texts.is_empty() { Verdict::Supported } else { Verdict::Unchecked };
        let flags = &checked.sentence.flags;
        checked.sentence.verdict = match checked.odds().map(|odds| verdict(odds, flags)) {
            None => capped(by_figures, flags),
            // A computed result is a part found, though its words are in no page.
            Some(Verdict::Unsupported) if uses_result => capped(Verdict::Partial, flags),
            Some(verdict) => verdict,
        };
        checked
    }

    /// The figures that these computations vouch for, and whether the sentence states one of their results.
    fn computed(&self, positions: &[usize], claimed: &[Figure], sentence: &mut SentenceCheck) -> (Vec<Figure>, bool) {
        let (mut vouched, mut uses_result) = (Vec::new(), false);
        for &position in positions {
            let (source, working) = (
                &self.sources[position],
                &self.workings.get_or_init(|| workings(&self.sources, &self.asked))[position],
            );
            for input in &working.assumed {
                add(sentence, Difference { flag: Flag::Assumed, claim: input.clone(), source: None });
            }
            let is_stated = |result: &Figure| claimed.iter().any(|figure| result.bears_out(figure).is_some());
            uses_result |= working.results.iter().any(is_stated);
            if !working.results.is_empty() {
                vouched.extend(working.results.iter().chain(&working.inputs).chain(&self.asked));
            }
            if sentence.evidence.iter().all(|earlier| earlier.source != source.snapshot.source) {
                sentence.evidence.push(source.evidence(telling_span(source, claimed)));
            }
        }
        (vouched, uses_result)
    }
}

fn add(sentence: &mut SentenceCheck, difference: Difference) {
    if let Err(place) = sentence.flags.binary_search(&difference.flag) {
        sentence.flags.insert(place, difference.flag);
    }
    if !sentence.differences.contains(&difference) {
        sentence.differences.push(difference);
    }
}

/// Checks one sentence against one text, outside any session. The text is source 1.
pub fn check_claim(claim: &str, source: &str) -> Checked {
    let snapshot = Snapshot {
        id: 1,
        source: 1,
        kind: SourceKind::Document,
        title: String::new(),
        url: None,
        published: None,
        taken: Default::default(),
        hash: String::new(),
        text: source.into(),
        links: Vec::new(),
        author: None,
        pages: Default::default(),
        outline: Default::default(),
        doi: None,
        file: None,
    };
    Checker::new(&[snapshot], "").claim(&Claim::plain(claim), &[1])
}
