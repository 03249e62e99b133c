//! Tells when two texts are one article, so that it counts once however many sites carry it.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::terms::{is_chinese, words};

/// Writers who work apart rarely share a run this long. A Chinese word is about two terms.
const RUN_WORDS: usize = 5;
const RUN_PAIRS: usize = 10;
/// A site cuts a wire story short, or adds a paragraph of its own.
const SHARED: f64 = 0.6;
/// In runs. Anything shorter may be a quotation.
const FEW_SENTENCES: usize = 30;

/// The runs of words in a text.
pub struct Fingerprint(HashSet<u64>);

impl Fingerprint {
    pub fn new(text: &str) -> Self {
        let (lower, mut all) = (text.to_lowercase(), Vec::new());
        words(&lower, |word| all.push(word));
        let length = if is_chinese(text) { RUN_PAIRS } else { RUN_WORDS }.min(all.len().max(1));
        Self(all.windows(length).map(|run| BuildHasherDefault::<DefaultHasher>::new().hash_one(run)).collect())
    }

    /// Most of the shorter one is in the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.shares(other, self.0.len().min(other.0.len()))
    }

    /// Most of each is in the other, so that neither merely quotes the other.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.shares(other, self.0.len().max(other.0.len()))
    }

    /// It is a few sentences long at least, and most of it is in the other.
    pub fn is_part_of(&self, other: &Self) -> bool {
        self.0.len() >= FEW_SENTENCES && self.shares(other, self.0.len())
    }

    fn shares(&self, other: &Self, of: usize) -> bool {
        self.0.intersection(&other.0).count() as f64 >= SHARED * of.max(1) as f64
    }
}

/// For each text, the position of the first that speaks with the same voice: it is on the same site, or it is a copy.
pub fn voices(texts: &[(Option<String>, &Fingerprint)]) -> Vec<usize> {
    let mut voices: Vec<usize> = Vec::new();
    for (position, (site, print)) in texts.iter().enumerate() {
        let is_same = |(other_site, other): &(Option<String>, &Fingerprint)| {
            site.is_some() && site == other_site || print.overlaps(other)
        };
        voices.push(texts[..position].iter().position(is_same).map_or(position, |first| voices[first]));
    }
    voices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_and_pages_of_one_site_are_one_voice() {
        let story =
            "The tide mill closed in 1957 after a storm broke its wheel, and the family sold the stones to a quarry.";
        let copy = format!("By our own staff. {} Subscribe today.", story.to_uppercase());
        let chinese = "青溪水磨位于云岭县，始建于清代，每天可以磨麦子三百斤，后来因河流改道而停用。";
        let texts = [
            ("a", story),
            ("b", &copy),
            ("c", "Milling ended at Harrowmere in 1957, when the tide mill closed."),
            ("c", "The ferry runs every twenty minutes."),
            ("d", chinese),
            ("e", &format!("转载：{chinese}")),
            ("f", "云岭县的青溪水磨建于清代，日磨麦三百斤。"),
        ];
        let prints = texts.map(|(_, text)| Fingerprint::new(text));
        let described: Vec<_> =
            texts.iter().zip(&prints).map(|((site, _), print)| (Some(site.to_string()), print)).collect();
        assert_eq!(voices(&described), [0, 0, 2, 2, 4, 4, 6]);
    }
}
