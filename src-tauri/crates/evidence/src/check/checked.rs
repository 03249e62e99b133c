//! A sentence's check, with what a reader needs to take it further.

use footnote_protocol::{Difference, Flag, SentenceCheck, Verdict};

use super::brief::Brief;
use super::score::{Features, text_odds};
use crate::terms::terms;

/// In log-odds. Below `PARTLY` too little of the sentence is there to call it partly found.
const PARTLY: f64 = -1.2;
/// What it takes to cite a source that the writer did not.
pub(super) const PLAINLY: f64 = 1.2;

#[derive(Clone, Debug)]
pub struct Checked {
    pub sentence: SentenceCheck,
    /// None if its words were not compared: it cites nothing, or only computations, or a text in another language.
    pub features: Option<Features>,
    /// None if no reading could change the verdict, or one has been made.
    pub brief: Option<Brief>,
    /// It cites a picture that its writer saw, which shows more than the picture's text does.
    pub(super) cites_seen_picture: bool,
}

pub(super) fn verdict_of(odds: f64) -> Verdict {
    if odds >= 0.0 {
        Verdict::Supported
    } else if odds >= PARTLY {
        Verdict::Partial
    } else {
        Verdict::Unsupported
    }
}

impl Checked {
    pub fn new(sentence: SentenceCheck) -> Self {
        Self { sentence, features: None, brief: None, cites_seen_picture: false }
    }

    pub fn odds(&self) -> Option<f64> {
        self.features.as_ref().map(text_odds)
    }

    pub fn has(&self, any: &[Flag]) -> bool {
        self.sentence.flags.iter().any(|flag| any.contains(flag))
    }

    /// Whether a rule stands against the sentence, and not only the count of its words.
    pub fn is_refused(&self) -> bool {
        self.has(&[Flag::Conflict, Flag::Number, Flag::Quote, Flag::Assumed, Flag::NoSuchSource])
    }

    /// For an address that the sentence gives and that was never opened.
    pub fn flag_link(&mut self, link: &str) {
        self.add(Difference { flag: Flag::UnopenedLink, claim: link.into(), source: None });
    }

    pub fn flag(&mut self, flag: Flag) {
        if let Err(place) = self.sentence.flags.binary_search(&flag) {
            self.sentence.flags.insert(place, flag);
        }
    }

    pub(super) fn add(&mut self, difference: Difference) {
        self.flag(difference.flag);
        if !self.sentence.differences.contains(&difference) {
            self.sentence.differences.push(difference);
        }
    }

    pub(super) fn clear(&mut self, flags: &[Flag]) {
        self.sentence.flags.retain(|flag| !flags.contains(flag));
        self.sentence.differences.retain(|difference| !flags.contains(&difference.flag));
    }

    /// Gives it this verdict, unless a flag forbids it.
    pub(super) fn decide(&mut self, verdict: Verdict) {
        self.clear(&[Flag::WordsMatch, Flag::FromPicture]);
        self.sentence.verdict = match verdict {
            _ if self.has(&[Flag::Number, Flag::Conflict]) => Verdict::Unsupported,
            Verdict::Supported | Verdict::Unchecked
                if self.has(&[Flag::Quote, Flag::Name, Flag::Assumed, Flag::NoSuchSource]) =>
            {
                Verdict::Partial
            }
            other => other,
        };
    }

    /// The same for what rules and words alone say. They may refuse a sentence, and may not approve it.
    pub(super) fn decide_unread(&mut self, verdict: Verdict) {
        self.decide(verdict);
        if self.sentence.verdict == Verdict::Supported {
            self.sentence.verdict = Verdict::Unchecked;
            self.flag(Flag::WordsMatch);
        }
    }

    /// A picture shows more than its text, and that text has lost its layout. So words alone neither find nor refuse a
    /// sentence about it, unless the text is that very sentence with another figure.
    pub(super) fn allow_for_picture(&mut self) {
        let is_open = self.sentence.is_claim && self.sentence.verdict != Verdict::Supported;
        let is_contradicted = self.has(&[Flag::Conflict]) && self.restates_a_passage();
        if self.cites_seen_picture && is_open && !is_contradicted && !self.has(&[Flag::Assumed, Flag::NoSuchSource]) {
            self.clear(&[Flag::Number, Flag::Quote, Flag::Name, Flag::Conflict, Flag::WordsMatch]);
            self.sentence.verdict = Verdict::Unchecked;
            self.flag(Flag::FromPicture);
        }
    }

    fn restates_a_passage(&self) -> bool {
        let mut own = terms(&self.sentence.text);
        own.retain(|term| !term.starts_with(char::is_numeric));
        let passages = self.sentence.evidence.iter().map(|passage| passage.text.as_str());
        // A sentence may run over lines, but a title and the labels below it do not make one.
        let mut pieces = passages.flat_map(|text| text.lines().chain(text.ends_with(['.', '。']).then_some(text)));
        pieces.any(|piece| own.iter().all(|term| terms(piece).contains(term)))
    }

    /// It states nothing that needs a source.
    pub fn leave_alone(&mut self) {
        self.clear(&[Flag::WordsMatch, Flag::FromPicture]);
        (self.sentence.is_claim, self.sentence.verdict, self.brief) = (false, Verdict::Unchecked, None);
    }
}
