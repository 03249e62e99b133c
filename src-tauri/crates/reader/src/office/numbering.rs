//! The bullets and numbers of a Word document, which it stores as rules and not as text.

use std::collections::HashMap;

use super::xml::Element;

const LEVELS: usize = 9;

#[derive(Default)]
pub(super) struct Numbering<'a> {
    lists: HashMap<&'a str, List<'a>>,
    /// The latest number at each level. Lists with one definition count on from each other.
    counts: HashMap<&'a str, [Option<u32>; LEVELS]>,
}

struct List<'a> {
    definition: &'a str,
    levels: [Option<&'a Element>; LEVELS],
    restarts: [Option<u32>; LEVELS],
}

impl<'a> Numbering<'a> {
    pub fn of(part: &'a Element) -> Self {
        let definitions: HashMap<_, _> =
            part.all("abstractNum").into_iter().map(|found| (found.attribute("abstractNumId"), found)).collect();
        let at_level = |parent: &'a Element, level: usize| {
            parent.children.iter().find(|child| child.attribute("ilvl").and_then(|at| at.parse().ok()) == Some(level))
        };
        let list = |list: &'a Element| {
            let definition = list.property("abstractNumId")?;
            let rules = definitions.get(&Some(definition))?;
            let levels = std::array::from_fn(|level| {
                at_level(list, level).and_then(|own| own.child("lvl")).or_else(|| at_level(rules, level))
            });
            let restarts = std::array::from_fn(|level| at_level(list, level)?.property("startOverride")?.parse().ok());
            Some((list.attribute("numId")?, List { definition, levels, restarts }))
        };
        Self { lists: part.all("num").into_iter().filter_map(list).collect(), ..Self::default() }
    }

    /// The label of a list's next item, such as `-`, `2.1` or `第三条`.
    pub fn next(&mut self, list: &str, level: usize) -> Option<String> {
        let list = self.lists.get_mut(list)?;
        let rule = (*list.levels.get(level)?)?;
        let first =
            |level: usize| list.levels[level].and_then(|rule| rule.property("start")?.parse().ok()).unwrap_or(1);
        let counts = self.counts.entry(list.definition).or_default();
        let following = counts[level].map_or(first(level), |count| count.saturating_add(1));
        counts[level] = Some(list.restarts[level].take().unwrap_or(following));
        counts[level + 1..].fill(None);
        if rule.property("numFmt") == Some("bullet") {
            return Some("-".into());
        }
        let mut label: String = rule.property("lvlText")?.chars().take(60).collect();
        for (outer, count) in counts.iter().enumerate().take(level + 1) {
            let format = list.levels[outer].and_then(|rule| rule.property("numFmt")).unwrap_or_default();
            label = label.replace(&format!("%{}", outer + 1), &numeral(count.unwrap_or(first(outer)), format));
        }
        Some(label).filter(|label| !label.trim().is_empty())
    }
}

pub(super) fn numeral(number: u32, format: &str) -> String {
    let pick = |signs: [&'static str; 10], digit: u32| signs[digit as usize % 10];
    match (format, number) {
        ("none", _) => String::new(),
        ("lowerLetter", 1..=26) => char::from(b'a' + number as u8 - 1).into(),
        ("lowerRoman", 1..40) => {
            "x".repeat(number as usize / 10)
                + pick(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], number)
        }
        ("upperLetter" | "upperRoman", _) => numeral(number, &format.replace("upper", "lower")).to_uppercase(),
        ("chineseCounting" | "chineseCountingThousand" | "japaneseCounting", 1..100) => {
            let digit = |digit| pick(["", "一", "二", "三", "四", "五", "六", "七", "八", "九"], digit);
            let (tens, ten) = (if number < 20 { "" } else { digit(number / 10) }, if number < 10 { "" } else { "十" });
            format!("{tens}{ten}{}", digit(number))
        }
        _ => number.to_string(),
    }
}
