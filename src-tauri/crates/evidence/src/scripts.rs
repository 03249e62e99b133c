//! Makes simplified and traditional Chinese comparable, a character at a time, by OpenCC's tables.
//!
//! The library and the history store text in this form. If the tables change, both need a migration that indexes anew.

use std::collections::HashMap;
use std::sync::LazyLock;

use hanconv::RawDictionary;

// As constants, these bring only their own 36 kB into the program, and not the megabyte of phrases beside them.
const TO_SIMPLIFIED: &str = RawDictionary::TSCharacters.text();
const TO_TAIWAN: &str = RawDictionary::TWVariants.text();
const TO_HONG_KONG: &str = RawDictionary::HKVariants.text();

/// No character before this one has a simplified form.
const FIRST_HAN: char = '\u{3400}';

/// Any other character stays as it is. The result may have another length in bytes.
pub(crate) fn simplified(c: char) -> char {
    static TABLE: LazyLock<HashMap<char, char>> = LazyLock::new(table);
    if c < FIRST_HAN { c } else { TABLE.get(&c).copied().unwrap_or(c) }
}

fn table() -> HashMap<char, char> {
    let standard: HashMap<char, char> = pairs(TO_SIMPLIFIED).collect();
    // A few simplified forms are themselves listed as traditional.
    let simplest = |c: char| standard.get(&c).copied().unwrap_or(c);
    let mut table: HashMap<char, char> = standard.iter().map(|(&from, &to)| (from, simplest(to))).collect();
    // A regional form counts only if it stands for a traditional character. The others, such as 著 for 着, are also in
    // everyday use in simplified text.
    for (usual, regional) in pairs(TO_TAIWAN).chain(pairs(TO_HONG_KONG)) {
        if let Some(&simple) = table.get(&usual) {
            table.entry(regional).or_insert(simple);
        }
    }
    table
}

/// A line has a character, a tab, and the forms of that character, the usual one first.
fn pairs(dictionary: &str) -> impl Iterator<Item = (char, char)> {
    dictionary.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let (from, to) = line.split_once('\t')?;
        Some((from.chars().next()?, to.chars().next()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn traditional_characters_of_any_region_become_simplified() {
        let convert = |text: &str| String::from_iter(text.chars().map(simplified));
        assert_eq!(convert("圖書館，頭髮與發展，裡裏，說説，線綫"), "图书馆，头发与发展，里里，说说，线线");
        assert_eq!(convert("显著的什么 café カナ"), "显著的什么 café カナ");
    }

    #[test]
    fn a_simplified_character_is_simplified_no_further() {
        for (from, to) in table() {
            assert!(from >= FIRST_HAN && simplified(to) == to && crate::is_han(to), "{from} {to}");
        }
    }
}
