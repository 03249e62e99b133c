//! A sentence's check, with what the later methods need to refine it.

use footnote_protocol::{Difference, Evidence, Flag, Method, SentenceCheck, Verdict};

use super::score::{Entailment, Features, local_odds, text_odds};

/// In log-odds. Below `PARTLY` too little of the sentence is there to call it partly found.
const PARTLY: f64 = -1.2;
/// Between these the text check is wrong often enough to be worth a model's time.
const DOUBT: std::ops::Range<f64> = -3.0..1.2;
/// What it takes to cite a source that the writer did not.
pub(super) const PLAINLY: f64 = 1.2;

#[derive(Clone, Debug)]
pub struct Checked {
    pub sentence: SentenceCheck,
    /// None if its words were not compared: it cites nothing, or a computation, or a text in another language.
    pub features: Option<Features>,
    /// The sources' sentences that come closest, in reading order.
    pub closest: Vec<Evidence>,
}

/// The verdict of these odds, unless a flag forbids it.
pub fn verdict(odds: f64, flags: &[Flag]) -> Verdict {
    let by_words = if odds >= 0.0 {
        Verdict::Supported
    } else if odds >= PARTLY {
        Verdict::Partial
    } else {
        Verdict::Unsupported
    };
    capped(by_words, flags)
}

pub(super) fn capped(verdict: Verdict, flags: &[Flag]) -> Verdict {
    let has = |any: &[Flag]| flags.iter().any(|flag| any.contains(flag));
    match verdict {
        _ if has(&[Flag::Number, Flag::Conflict]) => Verdict::Unsupported,
        Verdict::Supported if has(&[Flag::Quote, Flag::Name, Flag::Assumed, Flag::NoSuchSource]) => Verdict::Partial,
        other => other,
    }
}

impl Checked {
    pub fn odds(&self) -> Option<f64> {
        self.features.as_ref().map(text_odds)
    }

    /// For an address that the sentence gives and that was never opened.
    pub fn flag_link(&mut self, link: &str) {
        super::add(&mut self.sentence, Difference { flag: Flag::UnopenedLink, claim: link.into(), source: None });
    }

    /// Whether a model's reading could change the verdict. None can excuse a figure or a quotation that is not there.
    pub fn is_in_doubt(&self) -> bool {
        let SentenceCheck { verdict, flags, evidence, is_claim, .. } = &self.sentence;
        let is_settled =
            !is_claim || evidence.is_empty() || flags.iter().any(|flag| matches!(flag, Flag::Number | Flag::Quote));
        let has_wording_flag = flags.iter().any(|flag| matches!(flag, Flag::Name | Flag::Conflict));
        !is_settled
            && self.odds().map_or(*verdict == Verdict::Unchecked, |odds| DOUBT.contains(&odds) || has_wording_flag)
    }

    /// What a local entailment model should read, if it has anything to add. It knows only English.
    pub fn premise(&self) -> Option<String> {
        let SentenceCheck { text, flags, method, .. } = &self.sentence;
        let is_open = capped(Verdict::Supported, flags) == Verdict::Supported && *method == Method::Text;
        let premise = self.closest.iter().map(|evidence| evidence.text.as_str()).collect::<Vec<_>>().join(" ");
        (is_open && self.features.is_some() && !premise.is_empty() && !crate::is_chinese(text)).then_some(premise)
    }

    pub fn weigh_entailment(&mut self, entailment: Entailment) {
        if let Some(odds) = self.odds() {
            self.sentence.verdict = verdict(local_odds(odds, entailment), &self.sentence.flags);
            self.sentence.method = Method::Local;
        }
    }

    /// `passages` are the ones that the judge named. It reads names and negations better than rules do, so its word
    /// replaces theirs.
    pub fn accept_judgement(&mut self, verdict: Verdict, mut passages: Vec<Evidence>) {
        let sentence = &mut self.sentence;
        if verdict == Verdict::Supported {
            sentence.flags.retain(|flag| !matches!(flag, Flag::Name | Flag::Conflict));
            sentence.differences.retain(|difference| sentence.flags.contains(&difference.flag));
        }
        passages.append(&mut sentence.evidence);
        for passage in passages {
            if sentence.evidence.iter().all(|earlier| earlier.source != passage.source) {
                sentence.evidence.push(passage);
            }
        }
        sentence.verdict = capped(verdict, &sentence.flags);
        sentence.method = Method::Model;
    }
}
