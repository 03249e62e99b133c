//! A claim against each of many sources that it does not cite, to find who bears it out and who says otherwise.

use footnote_protocol::{Flag, SourceId};

use super::{Checked, Checker, remarks};
use crate::markdown::Claim;

impl Checker<'_> {
    /// A check for each of `sources` that shares much of the claim's words, the closest first.
    pub fn against_each(&self, claim: &Claim, sources: &[SourceId]) -> Vec<Checked> {
        let terms = crate::terms::terms(&claim.prose);
        let near = sources.iter().filter(|&&id| self.might_support(&terms, claim, id));
        let mut checks: Vec<Checked> = near.map(|&id| self.claim(claim, &[id])).collect();
        checks.sort_by(|a, b| b.odds().unwrap_or(f64::MIN).total_cmp(&a.odds().unwrap_or(f64::MIN)));
        checks
    }
}

impl Checked {
    pub fn is_found(&self) -> bool {
        self.sentence.has_passed()
    }

    /// The source makes the same statement, of the same names, with another figure or the opposite sense. A conflict
    /// alone is not enough in a source that the claim does not cite, since it may be about something else.
    pub fn is_contradicted(&self) -> bool {
        let flags = &self.sentence.flags;
        flags.contains(&Flag::Conflict) && !flags.contains(&Flag::Name) && self.odds().is_some_and(|odds| odds >= 0.0)
    }
}

impl Claim {
    /// Not a label, a lead-in, a question or an opinion.
    pub fn states_a_fact(&self) -> bool {
        let text = self.prose.trim();
        let is_lead_in = self.leads_in && remarks::announces_a_list(text);
        let is_label = self.is_label && !remarks::tells_of_an_event(text);
        // A row may be two words, and says of one that it is the other.
        let is_row =
            self.cells.iter().filter(|(_, cell)| cell.of(&self.prose).contains(char::is_alphanumeric)).count() > 1;
        !is_label && !is_lead_in && (is_row || !remarks::is_remark(text))
    }

    /// Its words for a search engine. The figures are left out, so that a page with other figures is found too.
    pub fn query(&self) -> String {
        let mut text = self.prose.clone();
        let counted = crate::figures::figures(&self.prose)
            .into_iter()
            .filter(|figure| figure.amount().is_none_or(|amount| !amount.is_loose));
        for figure in counted {
            text.replace_range(figure.span.start..figure.span.end, &" ".repeat(figure.span.end - figure.span.start));
        }
        let words = text
            .split(|c: char| !c.is_alphanumeric() && !"-'’".contains(c))
            .filter(|word| crate::terms::term(word).is_some() && !word.is_empty());
        words.take(16).collect::<Vec<_>>().join(" ").chars().take(200).collect()
    }
}
