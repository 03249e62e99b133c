//! The names of authors.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::is_han;

const BODIES: &str = "academy administration agency association authority bank board bureau center centers centre \
    collaboration commission committee company consortium corporation council department editors foundation group inc \
    institute investigators laboratory ltd ministry nations network news office organisation organization press \
    service society staff team the trust union university";
const PARTICLES: [&str; 12] = ["van", "von", "de", "der", "den", "del", "da", "di", "du", "la", "le", "dos"];

/// An organisation or a Chinese name is never turned about, so all of it is `family`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Name {
    pub family: String,
    pub given: String,
}

impl Name {
    pub fn whole(name: &str) -> Self {
        Self { family: name.trim().into(), given: String::new() }
    }

    pub fn of_parts(family: &str, given: &str) -> Self {
        let (family, given) = (family.trim(), given.trim());
        if family.is_empty() || family.contains(is_han) && given.chars().all(is_han) {
            return Self::whole(&format!("{family}{given}"));
        }
        Self { family: family.into(), given: given.into() }
    }

    /// Reads one name: "Agnes Thorne", "Thorne, Agnes", "Thorne AB", "张伟" or "The Mills Trust".
    pub fn read(name: &str) -> Self {
        let name = name.trim().trim_end_matches(',');
        if names_a_body(name) {
            return Self::whole(name);
        }
        if let Some((rest, suffix)) =
            name.rsplit_once(' ').filter(|(rest, last)| is_suffix(last) && !rest.split(' ').any(is_suffix))
        {
            let Self { family, given } = Self::read(rest);
            return Self { family: format!("{family} {suffix}"), given };
        }
        if let Some((family, given)) = name.split_once(',') {
            return Self::of_parts(family, given);
        }
        let words: Vec<&str> = name.split_whitespace().collect();
        let is_name = |word: &&str| word.starts_with(char::is_uppercase) || PARTICLES.contains(word);
        if !(2..=5).contains(&words.len()) || !words.iter().all(is_name) {
            return Self::whole(name);
        }
        let last = words.len() - 1;
        let initials: Vec<char> = words[last].chars().filter(|c| *c != '.').collect();
        if initials.len() <= 3 && initials.iter().all(|c| c.is_uppercase()) && words[0].contains(char::is_lowercase) {
            let given: Vec<String> = initials.iter().map(|initial| format!("{initial}.")).collect();
            return Self::of_parts(&words[..last].join(" "), &given.join(" "));
        }
        let family = (1..last).find(|at| PARTICLES.contains(&words[*at])).unwrap_or(last);
        Self::of_parts(&words[family..].join(" "), &words[..family].join(" "))
    }

    /// Reads the names of a byline, however they are joined.
    pub fn all_in(byline: &str) -> Vec<Self> {
        // The "and" of "Food and Agriculture Organization" parts no two authors.
        let apart = |part: &str| {
            let split = part.replace(" & ", ";").replace(" and ", ";");
            let is_one_body = names_a_body(part) && split.split(';').any(|piece| !piece.trim().contains(' '));
            if is_one_body { part.into() } else { split }
        };
        let byline = byline.split(';').map(apart).collect::<Vec<String>>().join(";");
        let names = byline.split([';', '；', '、', '，']).flat_map(|part| {
            // "Thorne, Agnes" is one person; "Agnes Thorne, Li Wei" and "张伟, 李娜" are two.
            let pieces: Vec<&str> = part.split(',').map(str::trim).filter(|piece| !piece.is_empty()).collect();
            let is_whole_name = |piece: &&str| piece.contains(' ') || piece.contains(is_han);
            match pieces[..] {
                [_, last] | [_, _, last] if is_suffix(last) => vec![Self::read(part)],
                [_, _] if !pieces.iter().all(is_whole_name) => vec![Self::read(part)],
                _ => pieces.into_iter().map(Self::read).collect(),
            }
        });
        names.collect()
    }
}

/// A person is written as "Thorne, Agnes".
impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.given.is_empty() { out.write_str(&self.family) } else { write!(out, "{}, {}", self.family, self.given) }
    }
}

fn is_suffix(word: &str) -> bool {
    matches!(word, "Jr" | "Jr." | "Sr" | "Sr." | "III")
}

/// "Bank, Jane" is a person, since its word has a comma.
fn names_a_body(name: &str) -> bool {
    let is_body = |word: &str| BODIES.split(' ').any(|body| body.eq_ignore_ascii_case(word.trim_end_matches('.')));
    name.split(' ').any(is_body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_and_within_the_name_of_a_body_parts_no_authors() {
        let bylines = ["Food and Agriculture Organization", "Agnes Thorne and the World Bank", "Thorne and Li"];
        assert_eq!(bylines.map(|byline| Name::all_in(byline).len()), [1, 2, 2]);
    }

    #[test]
    fn names_are_read_as_they_are_written() {
        for (written, family, given) in [
            ("Agnes Thorne", "Thorne", "Agnes"),
            ("Thorne AB", "Thorne", "A. B."),
            ("Ludwig van Beethoven", "van Beethoven", "Ludwig"),
            ("Bank, Jane", "Bank", "Jane"),
            ("欧阳, 娜", "欧阳娜", ""),
            ("World Health Organization", "World Health Organization", ""),
        ] {
            assert_eq!(Name::read(written), Name { family: family.into(), given: given.into() });
        }
    }

    #[test]
    fn junior_is_no_family_name() {
        assert_eq!(Name::read("Martin Luther King Jr."), Name::of_parts("King Jr.", "Martin Luther"));
        assert_eq!(Name::all_in("Smith, John, Jr."), [Name::of_parts("Smith Jr.", "John")]);
    }
}
