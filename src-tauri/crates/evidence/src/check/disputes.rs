//! Tells a disagreement between two sources from two statements that can both be true.

use std::sync::LazyLock;

use footnote_protocol::Flag;
use regex::Regex;

use super::Checked;
use crate::figures::{Figure, figures};
use crate::sentences::split;
use crate::terms::{term, terms};

const MONTHS: &str = "January February March April May June July August September October November December";

impl Checked {
    /// Whether the source says otherwise about the same thing. Rounding, another year and another product do not count.
    pub fn may_dispute(&self) -> bool {
        let Some(passage) = self.sentence.evidence.first().filter(|_| self.is_contradicted()) else { return false };
        may_disagree(&self.sentence.text, &passage.text, self.has(&[Flag::Number]))
    }
}

fn may_disagree(finding: &str, passage: &str, is_about_a_figure: bool) -> bool {
    let wanted = terms(finding);
    let sentences = split(passage).into_iter().map(|sentence| sentence.of(passage));
    let closest = sentences.max_by_key(|sentence| terms(sentence).iter().filter(|term| wanted.contains(term)).count());
    let other = closest.unwrap_or(passage);
    let (ours, theirs) = (figures(finding), figures(other));
    let agree = |one: &Figure, other: &Figure| one.bears_out(other).or(other.bears_out(one)).is_some();
    let is_rounding = ours.iter().filter(|one| !one.is_loose()).all(|one| theirs.iter().any(|other| agree(one, other)));
    let [our_years, their_years] = [&ours, &theirs].map(|all| all.iter().filter_map(Figure::year).collect::<Vec<_>>());
    // With no other amount, the year is what the two disagree on.
    let is_another_year = ours.iter().any(|one| one.is_quantity() && !theirs.iter().any(|other| agree(one, other)))
        && !our_years.is_empty()
        && !their_years.is_empty()
        && !our_years.iter().any(|year| their_years.contains(year));
    !(is_about_a_figure && is_rounding || is_another_year || names_another_thing(finding, other))
}

/// Whether one has "Pro plan" or "Model 3" where the other has "Basic plan" or "Model 3 Long Range".
pub(super) fn names_another_thing(one: &str, other: &str) -> bool {
    let (ours, theirs) = (names(one), names(other));
    let only = |own: &[Named], others: &[Named]| -> Vec<Named> {
        own.iter().filter(|name| others.iter().all(|other| other.name != name.name)).cloned().collect()
    };
    let first_word = |named: &Named| named.name.split(' ').next().map(str::to_owned);
    let stand_alike = |one: &Named, other: &Named| {
        one.next.is_some() && one.next == other.next || first_word(one) == first_word(other)
    };
    let unmatched = only(&theirs, &ours);
    only(&ours, &theirs).iter().any(|one| unmatched.iter().any(|other| stand_alike(one, other)))
}

#[derive(Clone)]
struct Named {
    name: String,
    /// The first term after it.
    next: Option<String>,
}

fn names(text: &str) -> Vec<Named> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let word = r"[a-z]?[A-Z][A-Za-z0-9+-]*";
        Regex::new(&format!(r"{word}(?: (?:{word}|[0-9]{{1,3}}(?-u:\b)))*|\p{{Han}}{{2}}(?:版|型|款|套餐)"))
            .expect("valid")
    });
    let found = NAME.find_iter(text).filter_map(|found| {
        let words: Vec<&str> =
            found.as_str().split(' ').skip_while(|word| word.is_ascii() && term(word).is_none()).collect();
        let next = terms(&text[found.end()..]).into_iter().next();
        let is_month = MONTHS.split(' ').any(|month| words.first() == Some(&month));
        (!words.is_empty() && !is_month).then(|| Named { name: words.join(" "), next })
    });
    found.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_value_for_the_same_thing_is_a_disagreement() {
        for (finding, passage, disagrees) in [
            ("The plan costs $9.99 a month.", "The plan costs $10 a month.", false),
            ("The pond holds 42,310 cubic metres.", "The pond holds about 42,000 cubic metres.", false),
            ("Sales were $5 million in 2023.", "Sales were $7 million in 2024.", false),
            ("The Pro plan costs $20 a month.", "The Basic plan costs $8 a month.", false),
            ("The iPhone 15 weighs 171 grams.", "The iPhone 15 Pro weighs 187 grams.", false),
            ("专业版每月收费20元。", "基础版每月收费8元。", false),
            ("The plan costs $9.99 a month.", "The plan costs $12 a month.", true),
            ("It cost $5 million, according to Reuters.", "It cost $9 million, according to Bloomberg.", true),
            ("It opened in 1957 at a cost of $5 million.", "It opened in 1962 at a cost of $5 million.", true),
            ("The bridge opened in March 1957.", "The bridge opened in October 1957.", true),
            ("Sales were $5 million in 2023.", "In 2022 it grew. Sales were $7 million in 2023.", true),
            ("The Harrowmere mill closed in 1957.", "Says Reuters: the Harrowmere mill closed in 1962.", true),
        ] {
            assert_eq!(may_disagree(finding, passage, true), disagrees, "{finding} / {passage}");
        }
    }
}
