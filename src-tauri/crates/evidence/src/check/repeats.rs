//! Whether a text has said something already.

use super::disputes::names_another_thing;
use super::{polarity, remarks};
use crate::figures::{Figure, figures};
use crate::markdown::Claim;
use crate::terms::{occurrences, terms};

/// Shorter sentences share their words by chance.
const LEAST_TERMS: usize = 3;

/// Whether `later` is `earlier`, or its opening clauses. Any other added word may narrow or hedge what is said.
pub fn repeats(later: &str, earlier: &str) -> bool {
    let (wanted, known) = (occurrences(later), figures(earlier));
    let breaks = [", and ", ", which ", " and ", ";", "；", "，并"].iter().flat_map(|sign| earlier.match_indices(sign));
    let mut openings = breaks.map(|(end, _)| &earlier[..end]).chain([earlier]);
    wanted.len() >= LEAST_TERMS
        && openings.any(|opening| occurrences(opening) == wanted)
        && figures(later).iter().all(|figure| known.iter().any(|other| other.bears_out(figure).is_some()))
        && polarity::is_negated(later) == polarity::is_negated(earlier)
}

impl Claim {
    /// Whether it opens with a word such as "it", and so needs the sentence before it.
    pub fn refers_back(&self) -> bool {
        remarks::refers_back(&self.text)
    }

    /// Whether `claims` tell this finding, perhaps in other words, with rounded figures or in a table.
    pub fn is_told_by(&self, claims: &[Claim]) -> bool {
        let cites_alike = |claim: &&Claim| claim.sources.iter().any(|source| self.sources.contains(source));
        let own = terms(&self.prose);
        let shares = |claim: &Claim, part: usize| {
            let headers: Vec<&str> = claim.cells.iter().map(|(header, _)| header.as_str()).collect();
            let theirs = terms(&format!("{} {}", claim.prose, headers.join(" ")));
            own.iter().filter(|term| theirs.contains(term)).count() * part >= own.len()
        };
        let is_near = |claim: &&Claim| cites_alike(claim) || shares(claim, 1);
        let mut near: Vec<&Claim> = claims.iter().filter(is_near).collect();
        near.retain(|claim| !names_another_thing(&self.prose, &claim.prose));
        let mut wanted = figures(&self.prose);
        wanted.retain(|figure| !figure.is_loose());
        if wanted.iter().any(Figure::is_quantity) {
            wanted.retain(Figure::is_quantity);
        }
        if wanted.is_empty() {
            return near.iter().any(|claim| shares(claim, if cites_alike(claim) { 3 } else { 1 }));
        }
        let said: Vec<Figure> = near.iter().flat_map(|claim| figures(&claim.prose)).collect();
        wanted.iter().all(|figure| said.iter().any(|other| figure.bears_out(other).is_some()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_narrow_a_claim_make_it_another() {
        for (later, earlier, is_repeat) in [
            ("The mill closed in 1957.", "The mill closed in 1957, and is now a museum.", true),
            ("The vaccine reduces admissions.", "The vaccine may reduce admissions in mice.", false),
            ("Revenue of Acme fell in 2023.", "Revenue of Acme cloud services fell in 2023.", false),
        ] {
            assert_eq!(repeats(later, earlier), is_repeat, "{later}");
        }
    }

    #[test]
    fn the_same_figure_for_another_product_does_not_tell_a_finding() {
        let cited = |text| Claim { sources: vec![1], ..Claim::plain(text) };
        let told = [cited("The Acme Basic plan costs $10 a month.")];
        assert!(!cited("The Zenith Starter plan costs $10 a month.").is_told_by(&told));
        assert!(cited("Each month, the Acme Basic plan is $10.").is_told_by(&told));
    }
}
