//! Conclusions, stated assumptions and textbook constants are no faults, though no source has their words.

use std::collections::HashSet;
use std::sync::LazyLock;

use footnote_protocol::{Aside, Derivation, Flag, Verdict};
use regex::Regex;

use super::answer::{near, operands_near};
use super::arithmetic::{derive, operands};
use super::brief::{Brief, Footing};
use super::constants::states_a_constant;
use super::overlap::is_framing;
use super::remarks::{announces_a_list, is_evaluation, opens_a_conclusion};
use super::{Checked, Checker, wording};
use crate::figures::{Figure, figures};
use crate::markdown::Claim;
use crate::terms::{is_han, term, terms, words};

/// A conclusion is compared with this many sentences on either side.
const SPAN: usize = 60;

/// The words of each assumption in a sentence, up to the end of its clause.
static ASSUMING: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"(?-u:\b)(?:assum(?:e|es|ed|ing|ption)|suppos(?:e|ing)|if we (?:take|use|say)|let['’]s say)(?-u:\b)";
    Regex::new(&format!(r"(?i)(?:{english}|假设|假定|假如)(?:[^,;，；。)）]|,[0-9])*")).expect("valid")
});

pub(super) fn assumed_figures(text: &str) -> Vec<Figure> {
    // "Historians assume that…" reports what others think, and needs a source.
    let is_the_writers = |found: &regex::Match<'_>| {
        let subject = text[..found.start()].trim_end().rsplit(' ').next().unwrap_or_default().to_lowercase();
        let may_lead = [
            "i",
            "we",
            "i'll",
            "i’ll",
            "i'm",
            "let's",
            "let’s",
            "will",
            "an",
            "the",
            "this",
            "estimate",
            "calculation",
        ];
        !subject.ends_with(|c: char| c.is_ascii_alphabetic())
            || may_lead.contains(&&*subject)
            || found.as_str().to_lowercase().starts_with("assuming")
    };
    ASSUMING.find_iter(text).filter(is_the_writers).flat_map(|found| figures(found.as_str())).collect()
}

/// Whether other sentences may build on it.
pub(super) fn is_sound(checked: &Checked) -> bool {
    let sentence = &checked.sentence;
    !checked.is_refused() && (sentence.aside.is_some() || sentence.is_claim && sentence.verdict != Verdict::Uncited)
}

impl Checker<'_> {
    /// Gives the sentence at `position` a quiet state, if it is one of these and no rule stands against it.
    pub(super) fn set_aside(&self, claims: &[Claim], checks: &mut [Checked], position: usize, assumptions: &[Figure]) {
        let (claim, checked) = (&claims[position], &checks[position]);
        let is_cited = !checked.sentence.sources.is_empty();
        if !checked.sentence.is_claim || checked.sentence.verdict == Verdict::Supported || claim.is_heading {
            return;
        }
        // A lead-in may carry the citation for what follows it. A model can tell if it states a fact too.
        let only_leads_in = announces_a_list(&claim.prose) || terms(&claim.prose).len() <= 3;
        if is_cited
            && !checked.is_refused()
            && claim.text.ends_with([':', '：'])
            && !claim.states_a_fact()
            && only_leads_in
        {
            let brief = brief_of_conclusion(claims, checks, position);
            quieten(&mut checks[position], None, Some(brief));
            return;
        }
        if !checked.has(&[Flag::Conflict, Flag::Assumed, Flag::NoSuchSource])
            && !checked.sentence.has_passed()
            && states_a_constant(&claim.prose)
            && !is_cited
        {
            return quieten(&mut checks[position], Some(Aside::CommonKnowledge), None);
        }
        let others = position.saturating_sub(SPAN)..claims.len().min(position + SPAN);
        let sound: Vec<&str> = others
            .filter(|other| *other != position && is_sound(&checks[*other]))
            .map(|other| &*claims[other].prose)
            .collect();
        let derivations = match is_cited {
            true => Some(checked.sentence.derivations.clone()).filter(|_| !checked.is_refused()),
            false => self.derivations(claims, checks, position, &sound, assumptions),
        };
        let Some(derivations) = derivations else { return };
        if !is_cited && !assumed_figures(&claim.prose).is_empty() {
            checks[position].sentence.derivations = derivations;
            return quieten(&mut checks[position], Some(Aside::Assumption), None);
        }
        let grounds =
            Grounds { text: format!("{}\n{}", sound.join("\n"), self.questions), has_sentences: !sound.is_empty() };
        let on_results = is_cited
            && checked.features.is_none()
            && checked.sentence.verdict == Verdict::Unchecked
            && checked.brief.as_ref().is_some_and(|brief| brief.footing == Footing::Figures);
        let is_conclusion = match is_cited {
            true if on_results => {
                is_evaluation(&claim.prose) && figures(&claim.prose).iter().all(|figure| !figure.is_quantity())
            }
            true => opens_a_conclusion(&claim.prose) && grounds.bear_out(&claim.prose, false),
            false => grounds.bear_out(&claim.prose, !derivations.is_empty()),
        };
        if !is_conclusion {
            return;
        }
        let brief = brief_of_conclusion(claims, checks, position);
        let checked = &mut checks[position];
        checked.sentence.derivations = derivations;
        match checked.sentence.has_passed() {
            true => checked.brief = Some(brief),
            false => quieten(checked, Some(Aside::Conclusion), Some(brief)),
        }
    }

    /// How each figure of an uncited sentence follows from the others. None if one is new, or a source says otherwise.
    fn derivations(
        &self,
        claims: &[Claim],
        checks: &[Checked],
        position: usize,
        sound: &[&str],
        assumptions: &[Figure],
    ) -> Option<Vec<Derivation>> {
        let claim = &claims[position];
        let known: Vec<Figure> =
            sound.iter().flat_map(|text| figures(text)).chain(self.asked.iter().chain(assumptions).copied()).collect();
        let own = figures(&claim.prose);
        let is_known =
            |figure: &&Figure| figure.is_loose() || known.iter().any(|known| known.bears_out(figure).is_some());
        let (old, new): (Vec<&Figure>, Vec<&Figure>) = own.iter().partition(is_known);
        let mut groups = vec![operands(&claim.prose, old)];
        groups.extend(operands_near(claims, checks, position));
        groups.push(operands(&self.questions, &self.asked));
        let mut derivations = Vec::new();
        for figure in new {
            derivations.push(derive(&claim.prose, figure, &groups)?);
            groups[0].extend(operands(&claim.prose, [figure]));
        }
        // A figure that is repeated of something else is no conclusion.
        let is_derived = |words: &str| derivations.iter().any(|derivation| derivation.claim == words);
        let is_against = |checked: &Checked| {
            checked.sentence.differences.iter().any(|d| d.flag == Flag::Conflict && !is_derived(&d.claim))
        };
        let mut restated = sound.iter().filter(|text| {
            figures(text)
                .iter()
                .any(|theirs| own.iter().any(|ours| ours.is_quantity() && theirs.bears_out(ours).is_some()))
        });
        let is_moved = restated.any(|text| is_against(&super::check_claim(&claim.prose, text)));
        (!is_against(&checks[position]) && !is_moved).then_some(derivations)
    }
}

fn quieten(checked: &mut Checked, aside: Option<Aside>, brief: Option<Brief>) {
    checked.clear(&[Flag::Name, Flag::Number, Flag::Conflict]);
    checked.leave_alone();
    if checked.sentence.sources.is_empty() {
        checked.sentence.evidence.clear();
    }
    (checked.sentence.aside, checked.brief) = (aside, brief);
}

/// A model reads it beside its own passages and those of the sentences around it. The local checker cannot follow it.
fn brief_of_conclusion(claims: &[Claim], checks: &[Checked], position: usize) -> Brief {
    let mut brief = checks[position].brief.clone().unwrap_or_else(|| Brief::empty(claims[position].text.clone()));
    for other in near(claims.len(), position).map(|other| &checks[other]).filter(|other| is_sound(other)).take(4) {
        // Those that the reader has already for the other sentence cost nothing more.
        let passages = other.brief.as_ref().map_or(&other.sentence.evidence, |brief| &brief.passages);
        brief.passages.extend(
            passages.iter().take(2).filter(|passage| !brief.passages.contains(passage)).cloned().collect::<Vec<_>>(),
        );
    }
    Brief { footing: Footing::Answer, premises: Vec::new(), ..brief }
}

/// What a conclusion may be drawn from: the answer's sound sentences, and the questions.
struct Grounds {
    text: String,
    has_sentences: bool,
}

impl Grounds {
    /// The more plainly a sentence is worded as a conclusion, the more new words it may have. It may have no new name.
    fn bear_out(&self, text: &str, is_derived: bool) -> bool {
        let signs =
            [opens_a_conclusion(text), is_evaluation(text), is_derived].into_iter().filter(|sign| *sign).count();
        let (known, all) = self.known_words(text);
        let is_enough = match signs {
            0 => false,
            1 if is_derived => all - known <= 4,
            1 => known * 3 >= all * 2,
            _ => known > 0 || all <= 4,
        };
        self.has_sentences
            && is_enough
            && wording::names(text, &figures(text), &[&super::source::Source::new(&super::plain_snapshot(&self.text))])
                .is_empty()
    }

    /// How many of the words that say something are in the grounds, and how many there are. Two Chinese characters are one.
    fn known_words(&self, text: &str) -> (usize, usize) {
        let (known, own): (HashSet<String>, _) = (terms(&self.text).into_iter().collect(), figures(text));
        // Each word's place, and each Chinese character's, with whether any term that covers it is known.
        let mut places = std::collections::BTreeMap::<usize, (usize, bool)>::new();
        words(text, |word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let is_in_figure = own.iter().any(|figure| (figure.span.start..figure.span.end).contains(&start));
            let Some(term) = term(word).filter(|_| !is_in_figure) else { return };
            let is_known = known.contains(&term)
                || word.starts_with(is_han) && (is_framing(word) || is_evaluation(word) || opens_a_conclusion(word));
            if word.starts_with(is_han) {
                word.char_indices().for_each(|(at, _)| places.entry(start + at).or_insert((1, false)).1 |= is_known);
            } else if is_known || !is_framing(word) && !is_evaluation(word) && !opens_a_conclusion(word) {
                places.insert(start, (2, is_known));
            }
        });
        let weight = |only_known: bool| {
            places.values().filter(|(_, is_known)| *is_known || !only_known).map(|(weight, _)| weight).sum::<usize>()
                / 2
        };
        (weight(true), weight(false))
    }
}
