//! Finds the entry of a draft's reference list that a citation in any usual style points to.

use std::sync::LazyLock;

use footnote_evidence::is_han;
use regex::{Captures, Regex};

use super::reference_list::{Entry, ReferenceList, YEAR, pattern};

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// In running text, the authors are within this many bytes before the year.
const REACH: usize = 50;

static YEARS: LazyLock<Regex> = LazyLock::new(|| pattern(YEAR));

impl ReferenceList {
    /// Writes "(Thorne, 2021)", "Thorne (2021)", "(Thorne 12)", "(1)." and a raised number as marks such as `[1]`.
    pub fn with_citations_as_marks(&self, text: &str) -> String {
        static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
            [
                pattern(r"[(（]([^()（）\n]{3,200})[)）]"),
                // An item of a list has words after its number, and "m²" has a short word before it.
                pattern(r"(?m)([^\s:：] ?)[(（]([0-9]{1,3}(?: ?[,–-] ?[0-9]{1,3})*)[)）]([.,;。，；]|$)"),
                pattern(&format!(r"([.,;。，]|\p{{L}}{{6}})([{RAISED_DIGITS}]+(?:,[{RAISED_DIGITS}]+)*)()")),
            ]
        });
        let [brackets, in_brackets, raised] = &*PATTERNS;
        let named = brackets.replace_all(text, |found: &Captures<'_>| {
            let before = &text[..found.get(0).map_or(0, |whole| whole.start())];
            let marks = found[1].split([';', '；']).map(|cited| self.marks_for(cited, before));
            marks.collect::<Option<String>>().unwrap_or_else(|| found[0].into())
        });
        let numbered = |found: &Captures<'_>| {
            let lowered =
                |sign| RAISED_DIGITS.chars().zip('0'..).find(|pair| pair.0 == sign).map_or(sign, |pair| pair.1);
            let numbers: String = found[2].chars().map(lowered).collect();
            let is_listed = |number: &str| self.entries.iter().any(|entry| entry.mark == number.trim());
            if numbers.split([',', '–', '-']).all(is_listed) {
                format!("{}[{numbers}]{}", &found[1], &found[3])
            } else {
                found[0].into()
            }
        };
        raised.replace_all(&in_brackets.replace_all(&named, numbered), numbered).into()
    }

    /// `cited` is "Thorne et al., 2019, 2021, p. 3". If it opens with the year, the name ends what is `before` it.
    fn marks_for(&self, cited: &str, before: &str) -> Option<String> {
        static WITH_PAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*(\p{Lu}\D+?) [0-9]{1,3}(?:[–-][0-9]+)?$"));
        let mark = |entry: &Entry| format!("[{}]", entry.mark);
        let Some(first) = YEARS.find(cited) else {
            return self.entry_for(&WITH_PAGE.captures(cited)?[1], None).map(mark);
        };
        let named = match cited[..first.start()].trim() {
            "" => &before[before.floor_char_boundary(before.len().saturating_sub(REACH))..],
            named => named,
        };
        let years = YEARS.find_iter(cited).map(|year| self.entry_for(named, Some(year.as_str())).map(mark));
        Some(years.map_while(|mark| mark).collect::<String>()).filter(|marks| !marks.is_empty())
    }

    /// Takes the entry whose authors are named nearest to the year, and of those the one with the most of them named.
    fn entry_for(&self, named: &str, year: Option<&str>) -> Option<&Entry> {
        let is_of_year =
            |entry: &&Entry| year.is_none_or(|year| YEARS.find(&entry.text).is_some_and(|own| own.as_str() == year));
        let fits = self.entries.iter().rev().filter(is_of_year).filter_map(|entry| {
            let start = entry.first_names().into_iter().filter_map(|name| last_place(named, name)).max()?;
            let byline = &entry.text[..YEARS.find(&entry.text).map_or(entry.text.len(), |year| year.start())];
            let words = named[start..].split(|c: char| !c.is_alphabetic());
            let names = words.filter(|word| word.starts_with(char::is_uppercase));
            let (listed, others): (Vec<_>, Vec<_>) = names.partition(|name| last_place(byline, name).is_some());
            Some(((std::cmp::Reverse(others.len()), listed.len(), std::cmp::Reverse(start)), entry))
        });
        fits.max_by_key(|(fit, _)| *fit).map(|(_, entry)| entry)
    }
}

/// Finds `name` as a whole word, so that "Li" is not found in "Liu".
fn last_place(text: &str, name: &str) -> Option<usize> {
    let is_letter = |c: char| c.is_alphabetic() && !is_han(c);
    let is_whole = |at: &usize| !text[..*at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter);
    text.rmatch_indices(name).map(|(at, _)| at).find(is_whole)
}

impl Entry {
    /// The first author's family name, or the organisation and its short form.
    fn first_names(&self) -> Vec<&str> {
        let end = self.text.find([',', '，', '.', '．', '(', '（', '、']).unwrap_or(self.text.len());
        let author = self.text[..end].trim();
        let is_initials = |word: &str| word.chars().all(char::is_uppercase);
        let family = author.rsplit_once(' ').filter(|(_, last)| last.len() <= 3 && is_initials(last));
        let short = self.text[end..].strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let names = [
            Some(family.map_or(author, |(family, _)| family)),
            short.map(|(short, _)| short).filter(|short| is_initials(short)),
        ];
        names.into_iter().flatten().filter(|name| name.chars().count() > 1).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_leads_to_its_own_entry() {
        let (_, list) = ReferenceList::cut_from(
            "References\n1. Li, W. (2021). A.\n1. Liu, X. (2021). B.\n1. Wang, A., & Chen, B. (2021). C.\n\
             1. Wang, A., & Li, W. (2021). D.\n1. Thorne, A. (2019). E.\n1. Thorne, A. (2021). F.\n\
             1. World Health Organization (WHO). (2020). G.\n1. Water Trust. (n.d.). H.",
        );
        for (written, marked) in [
            ("So (Liu, 2021).", "So [2]."),
            ("So (Wang & Li, 2021).", "So [4]."),
            ("Unlike Li, Thorne (2021) found it.", "Unlike Li, Thorne [6] found it."),
            ("So (Thorne, 2019, 2021).", "So [5][6]."),
            ("So (WHO, 2020; Water Trust, n.d.).", "So [7][8]."),
            ("So (Liu 12).", "So [2]."),
            ("It closed in 1957 (1,2). It reopened.³", "It closed in 1957 [1,2]. It reopened.[3]"),
            ("We ask (1) why 5 m² is left (40).", "We ask (1) why 5 m² is left (40)."),
        ] {
            assert_eq!(list.with_citations_as_marks(written), marked);
        }
    }

    #[test]
    fn prose_under_a_heading_about_sources_is_no_list() {
        for prose in
            ["Agriculture, mostly cattle, emitted 142 million tonnes in 2022.", "1. Coal supplied 36% in 2022."]
        {
            let text = format!("Methane rose.\n\n## Sources\n\n{prose}");
            assert_eq!(ReferenceList::cut_from(&text).0, text);
        }
    }
}
