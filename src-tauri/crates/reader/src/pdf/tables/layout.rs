//! A table's lines of text, with each phrase in its columns and the rules between the lines.

use std::ops::RangeInclusive;

use super::columns::Columns;
use super::phrases::{Phrase, TextLine, is_amount};
use crate::pdf::glyphs::Glyph;
use crate::pdf::rules::{Rule, Rules, between};

pub(super) struct Entry {
    pub phrase: Phrase,
    pub columns: RangeInclusive<usize>,
}

pub(super) struct TableLine {
    /// There is at least one.
    pub entries: Vec<Entry>,
    /// These lie between this line and the one above.
    pub rules_above: Vec<Rule>,
}

impl Entry {
    pub fn column(&self) -> usize {
        *self.columns.start()
    }
}

impl TableLine {
    pub fn first(&self) -> &Phrase {
        &self.entries[0].phrase
    }

    /// Returns what stands in the first column.
    pub fn label(&self) -> Option<&Phrase> {
        self.entries.first().filter(|entry| entry.column() == 0).map(|entry| &entry.phrase)
    }

    pub fn is_only_label(&self) -> bool {
        self.entries.iter().all(|entry| entry.column() == 0)
    }

    pub fn has_amounts(&self) -> bool {
        self.entries.iter().any(|entry| entry.column() > 0 && is_amount(&entry.phrase.text))
    }

    pub fn has_rule_over(&self, x: f64) -> bool {
        self.rules_above.iter().any(|rule| rule.covers(x))
    }
}

pub(super) fn table_lines(lines: Vec<TextLine>, columns: &Columns, rules: &Rules, glyphs: &[Glyph]) -> Vec<TableLine> {
    let mut placed = Vec::<TableLine>::new();
    for line in lines {
        let phrases = line.into_iter().flat_map(|phrase| columns.cut(phrase, glyphs));
        let entries: Vec<Entry> = phrases.map(|phrase| Entry { columns: columns.under(&phrase), phrase }).collect();
        let Some(first) = entries.first() else { continue };
        let mut rules_above = Vec::new();
        if let Some(above) = placed.last() {
            let is_inside = |rule: &&Rule| rule.from < columns.bounds.x1 && rule.to > columns.bounds.x0;
            let crossing =
                between(&rules.across, above.first().centre().y, first.phrase.centre().y).iter().filter(is_inside);
            rules_above
                .extend(crossing.filter(|rule| !above.entries.iter().any(|entry| underlines(rule, &entry.phrase))));
        }
        placed.push(TableLine { entries, rules_above });
    }
    placed
}

fn underlines(rule: &Rule, phrase: &Phrase) -> bool {
    rule.from > phrase.left - 1.0
        && rule.to < phrase.right + 0.4 * phrase.size
        && rule.at < phrase.baseline + 0.25 * phrase.size
}
