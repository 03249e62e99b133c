//! Carries the verdicts of unchanged sentences over to the new version.

use std::collections::HashMap;

use footnote_evidence::check::Checked;
use footnote_evidence::markdown::{Claim, claims};
use footnote_protocol::{Aside, Block, SentenceCheck, SourceId};

use super::version::Base;

/// This is all that a sentence's meaning rests on.
#[derive(PartialEq, Eq, Hash)]
struct Wording {
    text: String,
    sources: Vec<SourceId>,
    links: Vec<String>,
    headers: Vec<String>,
    /// The sentence that its "it" stands for.
    before: Option<String>,
}

fn wordings(claims: &[Claim]) -> impl Iterator<Item = (usize, Wording)> {
    claims.iter().enumerate().map(|(position, claim)| {
        let before = position.checked_sub(1).filter(|_| claim.refers_back()).map(|before| claims[before].text.clone());
        let headers = claim.cells.iter().map(|(header, _)| header.clone()).collect();
        let Claim { index, text, sources, links, .. } = claim.clone();
        (index, Wording { text, sources, links, headers, before })
    })
}

/// `fresh` is the trace of `blocks`. With `keeps_all`, even the marked sentences of the part keep their verdicts.
pub fn keep_verdicts(fresh: &mut [Checked], blocks: &[Block], base: &Base, keeps_all: bool) {
    let mut old: HashMap<usize, &SentenceCheck> =
        base.document.sentences.iter().map(|check| (check.index, check)).collect();
    // The revision may have opened the page that such a sentence lacked.
    for check in base.checks().filter(|check| check.is_marked() && !keeps_all) {
        old.remove(&check.index);
    }
    let known: HashMap<Wording, &SentenceCheck> = wordings(&claims(&base.document.blocks))
        .filter_map(|(index, wording)| Some((wording, *old.get(&index)?)))
        .collect();
    for (checked, (index, wording)) in fresh.iter_mut().zip(wordings(&claims(blocks))) {
        let Some(&earlier) = known.get(&wording) else { continue };
        let rests_on_others =
            !earlier.derivations.is_empty() || matches!(earlier.aside, Some(Aside::Conclusion | Aside::Assumption));
        if keeps_all || !(rests_on_others && checked.is_refused()) {
            *checked = Checked::new(SentenceCheck { index, written: None, ..earlier.clone() });
        }
    }
}
