//! Decides whether a division of whole numbers keeps its fraction, from how it is written and how it is used.
//!
//! `sum(a) / sum(b)` is a ratio, and `year / 10 * 10` is a decade. Where the query does not show which is meant, the
//! division is refused as soon as it leaves a remainder.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::edits::Edits;
use crate::names::{one_line, shortened, string};
use crate::sql::guards::DIVIDE_EVENLY;

#[rustfmt::skip]
const NAMES_OF_FRACTIONS: [&str; 19] = [
    "ratio", "share", "percent", "percentage", "pct", "avg", "average", "mean", "per", "rate", "fraction",
    "dollars", "euros", "yuan", "thousands", "millions", "平均", "比例", "占比",
];
const NAMES_OF_BUCKETS: [&str; 9] = ["decade", "century", "bucket", "bin", "band", "full", "whole", "年代", "分组"];

pub type DivisionId = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Wish {
    Fraction,
    Whole,
    Unclear,
}

/// What the two sides show by themselves.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `a / b`, `(a + b) / 2`, `price * 15 / 100` or `1 / 3`.
    Ratio,
    /// `sum(a) / 12`.
    PartOfTotal,
    /// `(month + 2) / 3`.
    RoundsUp,
    /// `(month - 1) / 3`, which could also turn a score from 1 to 4 into a share.
    CountsFromZero,
    /// `(rank - 1) * 4 / n`, which is a ratio unless one is added.
    ShareFromZero,
    /// `seconds % 3600 / 60`.
    Digits,
    /// `minutes / 60`.
    Plain,
}

/// What the query does with the quotient.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// It leaves no doubt, as `CAST(… AS INTEGER)` and `round(…, 2)` do.
    Says(Wish),
    Suggests(Wish),
    /// Rows are grouped by it.
    Grouped,
    /// It must equal a whole number of the row, such as its position.
    Matched,
    /// It must equal a number that the query gives.
    Picked,
    /// One is added to it.
    CountedFromOne,
}

pub struct Division {
    /// Of the dividend and the divisor.
    pub places: [Range<usize>; 2],
    pub spellings: [String; 2],
    pub form: Form,
    pub has_constant_divisor: bool,
    pub is_of_total: bool,
}

impl Division {
    fn is_of_years(&self) -> bool {
        ["year", "%y", "年"].iter().any(|word| self.spellings[0].contains(word))
    }
}

#[derive(Default)]
pub struct Divisions {
    all: Vec<(Division, Vec<Use>)>,
    by_place: HashMap<Range<usize>, DivisionId>,
    /// The two sides of each `%`. In `minutes / 60, minutes % 60`, the remainder is not lost.
    remainders: HashSet<[String; 2]>,
}

/// The same for two expressions that differ only in spaces, in letter case, or in naming their columns' tables.
pub fn spelling(written: &str) -> String {
    let text = written.split_whitespace().collect::<String>().to_ascii_lowercase();
    let parts = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
    parts.filter(|part| !(part.ends_with('.') && part.starts_with(char::is_alphabetic))).collect()
}

impl Divisions {
    pub fn add(&mut self, division: Division) -> DivisionId {
        self.by_place.insert(division.places[0].start..division.places[1].end, self.all.len());
        self.all.push((division, Vec::new()));
        self.all.len() - 1
    }

    pub fn at(&self, place: &Range<usize>) -> Option<DivisionId> {
        self.by_place.get(place).copied()
    }

    pub fn note(&mut self, divisions: &[DivisionId], how: Use) {
        for &id in divisions {
            let uses = &mut self.all[id].1;
            if !uses.contains(&how) {
                uses.push(how);
            }
        }
    }

    pub fn note_name(&mut self, divisions: &[DivisionId], name: &str) {
        let name = name.to_lowercase();
        for (words, wish) in [(&NAMES_OF_FRACTIONS[..], Wish::Fraction), (&NAMES_OF_BUCKETS[..], Wish::Whole)] {
            let has = |word: &&str| match word.is_ascii() {
                true => name.split(|c: char| !c.is_ascii_alphabetic()).any(|part| part == *word),
                false => name.contains(word),
            };
            if words.iter().any(has) {
                self.note(divisions, Use::Suggests(wish));
            }
        }
    }

    /// `of` is the division that is the left side, as in `seconds / 60 % 60`, which is what `seconds / 3600` leaves.
    pub fn note_remainder(&mut self, of: Option<DivisionId>, sides: [String; 2]) {
        if let Some([dividend, divisor]) = of.map(|id| &self.all[id].0.spellings)
            && let (Ok(divisor), Ok(modulus)) = (divisor.parse::<u32>(), sides[1].parse::<u32>())
        {
            self.remainders.insert([dividend.clone(), (u64::from(divisor) * u64::from(modulus)).to_string()]);
        }
        self.remainders.insert(sides);
    }

    /// Returns whether the division's use is still open. It is not in `year / 10 * 10`, since with a fraction that
    /// would change nothing.
    pub fn note_factor(&mut self, id: DivisionId, factor: &str) -> bool {
        let division = &self.all[id].0;
        let how = if division.spellings[1] != spelling(factor).trim_end_matches(".0") {
            Use::Suggests(Wish::Fraction)
        } else if division.is_of_total && (division.spellings[1] == "100" || !division.has_constant_divisor) {
            Use::Says(Wish::Unclear)
        } else if division.spellings[1] == "100" && !division.is_of_years() {
            // `score / 100 * 100` may be a percentage, so only the rest of the query can tell.
            return true;
        } else {
            self.remainders.insert(division.spellings.clone());
            Use::Says(Wish::Whole)
        };
        self.note(&[id], how);
        matches!(how, Use::Suggests(_))
    }

    pub fn spell_out(&self, text: &str, edits: &mut Edits) {
        // A query repeats what it groups by among its columns, and both must give the same.
        let grouped = self.all.iter().filter(|(_, uses)| uses.contains(&Use::Grouped));
        let grouped: HashSet<_> = grouped.map(|(division, _)| &division.spellings).collect();
        for (division, uses) in &self.all {
            let [dividend, divisor] = &division.places;
            match self.wish(division, uses, grouped.contains(&division.spellings)) {
                Wish::Whole => {}
                Wish::Fraction => edits.replace(dividend.end..divisor.start, "* 1.0 /"),
                Wish::Unclear => {
                    let [a, b] = [dividend, divisor].map(|place| one_line(&shortened(&text[place.clone()], 200)));
                    let spellings =
                        [format!("{a} / {b}"), format!("{a} * 1.0 / {b}"), format!("CAST({a} / {b} AS INTEGER)")];
                    let more: String = spellings.iter().map(|spelling| format!(", {}", string(spelling))).collect();
                    edits.call(DIVIDE_EVENLY, dividend, divisor, &more);
                }
            }
        }
    }

    fn wish(&self, division: &Division, uses: &[Use], is_grouped: bool) -> Wish {
        let Division { form, has_constant_divisor, .. } = *division;
        let said = uses.iter().filter_map(|how| if let Use::Says(wish) = how { Some(*wish) } else { None });
        let is_bucket = match form {
            Form::CountsFromZero | Form::ShareFromZero => uses.contains(&Use::CountedFromOne),
            _ => matches!(form, Form::RoundsUp | Form::Digits),
        };
        if let Some(wish) = agreed(said) {
            return if is_bucket && wish == Wish::Fraction { Wish::Unclear } else { wish };
        }
        let is_matched = has_constant_divisor && uses.contains(&Use::Matched);
        // `year / 10 = 199` picks a decade, but `cents / 100 = 10` may ask for ten dollars exactly.
        let picks_years = uses.contains(&Use::Picked) && division.is_of_years();
        let by_form = match form {
            _ if is_bucket || is_matched || self.remainders.contains(&division.spellings) => Some(Wish::Whole),
            Form::Ratio | Form::ShareFromZero => Some(if is_grouped { Wish::Unclear } else { Wish::Fraction }),
            _ if is_grouped || picks_years => Some(Wish::Whole),
            Form::PartOfTotal => Some(Wish::Fraction),
            _ => None,
        };
        let suggested = uses.iter().filter_map(|how| if let Use::Suggests(wish) = how { Some(*wish) } else { None });
        agreed(suggested.chain(by_form)).unwrap_or(Wish::Unclear)
    }
}

fn agreed(wishes: impl Iterator<Item = Wish>) -> Option<Wish> {
    wishes.reduce(|one, other| if one == other { one } else { Wish::Unclear })
}
