//! What a reader's word does to a sentence's check. No reader can excuse a figure or a quotation that is not there.

use footnote_protocol::{Aside, Evidence, Flag, Method, SentenceCheck, Verdict};

use super::brief::{Brief, Footing};
use super::checked::{Checked, verdict_of};
use super::remarks::{is_evaluation, opens_a_conclusion};
use super::score::{Entailment, LocalFeatures, local_features, local_odds};

/// In other languages the model's word is all there is to go by.
const LIKELY: f64 = 0.5;
/// Of cells, results and conclusions it is believed only when it is this sure.
const SURE: f64 = 0.9;
const VERY_SURE: f64 = 0.95;
/// About twenty English words, or forty Chinese characters.
const SHORT_BYTES: usize = 120;

/// What a model said of a sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum Judgement {
    /// The passages are those that it named.
    Verdict(Verdict, Vec<Evidence>),
    /// It draws a conclusion from the answer's other sentences, or states no fact.
    NeedsNoSource,
}

impl Checked {
    /// A model reads names and negations better than rules do, so its word replaces theirs.
    pub fn accept_judgement(&mut self, judgement: Judgement) {
        let Some(brief) = self.brief.take() else { return };
        match judgement {
            Judgement::Verdict(Verdict::Supported, _) | Judgement::NeedsNoSource
                if brief.footing == Footing::Answer && self.sentence.sources.is_empty() =>
            {
                self.sentence.method = Method::Model;
            }
            Judgement::Verdict(verdict, passages) => {
                if verdict == Verdict::Supported {
                    self.clear(&[Flag::Name, Flag::Conflict]);
                }
                self.conclude(verdict, Method::Model, passages);
            }
            // A sentence that a rule stands against does state a fact.
            Judgement::NeedsNoSource if self.is_refused() => {}
            // So does one that its writer gave a source, unless it is worded as a conclusion.
            Judgement::NeedsNoSource
                if !self.sentence.sources.is_empty()
                    && brief.footing != Footing::Answer
                    && !is_evaluation(&brief.statement)
                    && !opens_a_conclusion(&brief.statement) =>
            {
                self.brief = Some(brief);
            }
            Judgement::NeedsNoSource => {
                self.clear(&[Flag::Name]);
                self.leave_alone();
                (self.sentence.aside, self.sentence.method) = (Some(Aside::Conclusion), Method::Model);
            }
        }
    }

    /// Takes what a reader said of the same sentence before, in place of a new reading.
    pub fn take_over(&mut self, earlier: &SentenceCheck) {
        let links = self.sentence.differences.iter().filter(|difference| difference.flag == Flag::UnopenedLink);
        let links: Vec<String> = links.map(|link| link.claim.clone()).collect();
        (self.sentence, self.brief) = (SentenceCheck { index: self.sentence.index, ..earlier.clone() }, None);
        self.clear(&[Flag::UnopenedLink]);
        links.iter().for_each(|link| self.flag_link(link));
    }

    /// Whether the local checker has anything to read. It is not believed over a rule.
    pub fn needs_local_reading(&self) -> bool {
        self.brief.as_ref().is_some_and(|brief| !brief.premises.is_empty()) && !self.is_refused()
    }

    /// `read` says whether a premise entails a statement.
    pub fn read_locally<E>(&mut self, mut read: impl FnMut(&str, &str) -> Result<Entailment, E>) -> Result<(), E> {
        let Some(brief) = self.brief.as_ref().filter(|_| self.needs_local_reading()) else { return Ok(()) };
        let mut readings = Vec::new();
        for premise in &brief.premises {
            let reading = read(&premise.text, &brief.statement)?;
            readings.push(reading);
            if reading.entails >= SURE {
                break;
            }
        }
        if let Some(brief) = self.brief.take() {
            self.weigh(&brief, &readings);
        }
        Ok(())
    }

    /// What the local checker's verdict is weighed from, where its reading is blended with the count of words.
    pub fn local_features(&self, reading: Entailment) -> Option<LocalFeatures> {
        let brief = self.brief.as_ref().filter(|brief| brief.footing == Footing::Prose)?;
        Some(local_features(self.features.as_ref()?, reading)).filter(|_| self.sure_verdict(brief, reading).is_none())
    }

    /// What the model is sure of stands, however many words match. In a long sentence it overlooks what was added.
    fn sure_verdict(&self, brief: &Brief, Entailment { entails, contradicts }: Entailment) -> Option<Verdict> {
        if contradicts > SURE || contradicts > LIKELY && self.has(&[Flag::Name]) {
            Some(Verdict::Unsupported)
        } else {
            (entails > VERY_SURE && brief.statement.len() <= SHORT_BYTES).then_some(Verdict::Supported)
        }
    }

    fn weigh(&mut self, brief: &Brief, readings: &[Entailment]) {
        let most = |value: fn(&Entailment) -> f64| {
            let best = readings.iter().zip(&brief.premises).max_by(|a, b| value(a.0).total_cmp(&value(b.0)));
            best.map_or((0.0, Vec::new()), |(reading, premise)| {
                (value(reading), Vec::from_iter(premise.passage.clone()))
            })
        };
        let ((entails, for_it), (contradicts, against_it)) =
            (most(|reading| reading.entails), most(|reading| reading.contradicts));
        let (verdict, passages) = match (brief.footing, &self.features) {
            (Footing::Prose, Some(features)) => {
                let reading = Entailment { entails, contradicts };
                let blended = || verdict_of(local_odds(&local_features(features, reading)));
                (self.sure_verdict(brief, reading).unwrap_or_else(blended), Vec::new())
            }
            (Footing::OtherLanguage { .. }, _) if entails > LIKELY => (Verdict::Supported, for_it),
            // The passage that says it may be one of those that were not read.
            (Footing::OtherLanguage { is_whole: false }, _) => return,
            (Footing::OtherLanguage { .. }, _) if contradicts > LIKELY => (Verdict::Unsupported, against_it),
            (Footing::OtherLanguage { .. }, _) => (Verdict::Partial, for_it),
            (Footing::Figures, _) if entails >= SURE => (Verdict::Supported, Vec::new()),
            _ => return,
        };
        if verdict == Verdict::Supported {
            self.clear(&[Flag::Name]);
        }
        self.conclude(verdict, Method::Local, passages);
    }

    /// `passages` are those that the verdict rests on.
    fn conclude(&mut self, verdict: Verdict, method: Method, passages: Vec<Evidence>) {
        self.show(passages);
        self.decide(verdict);
        let sentence = &mut self.sentence;
        (sentence.method, sentence.is_claim, sentence.aside) = (method, true, None);
        let is_heading = sentence.index >= footnote_protocol::FIRST_HEADING;
        let cites_nothing = sentence.written.as_ref().unwrap_or(&sentence.sources).is_empty() && !is_heading;
        if cites_nothing && sentence.verdict == Verdict::Supported && sentence.sources.is_empty() {
            sentence.sources = sentence.evidence.iter().take(1).map(|passage| passage.source).collect();
            sentence.written = Some(Vec::new());
        } else if cites_nothing && sentence.verdict == Verdict::Unsupported {
            // A citation that the check added by words alone does not outlast a reading that refuses it.
            (sentence.sources, sentence.written, sentence.verdict) = (Vec::new(), None, Verdict::Uncited);
        }
        self.allow_for_picture();
    }

    /// The trace's own passage stays if the reader named it too, since it knows the cell and the whole stretch.
    fn show(&mut self, named: Vec<Evidence>) {
        let traced = std::mem::take(&mut self.sentence.evidence);
        let is_named = |own: &&Evidence| {
            named.iter().any(|passage| passage.snapshot == own.snapshot && passage.span.overlaps(own.span))
        };
        let is_decisive = |own: &&Evidence| !own.cells.is_empty();
        let kept = traced.iter().filter(|own| is_named(own) || is_decisive(own));
        for passage in kept.chain(&named).chain(&traced) {
            if self.sentence.evidence.iter().all(|earlier| earlier.source != passage.source) {
                self.sentence.evidence.push(passage.clone());
            }
        }
    }
}
