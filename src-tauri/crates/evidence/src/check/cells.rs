//! A table supports a cell, not a bag of figures: the figure must stand in the row and the column that the sentence names.

use std::collections::HashSet;

use footnote_protocol::Span;

use super::grid::{Address, Grid};
use crate::terms::{term, words};

/// A label is named if the sentence has this share of the words that tell it from the other labels.
const NAMED: f64 = 0.5;
/// A column with such a name may hold anything, so a sentence need not name it.
const VAGUE: [&str; 11] = ["total", "sum", "avg", "averag", "mean", "count", "n", "valu", "amount", "number", "result"];

pub(super) type Keys = HashSet<String>;

/// The terms of a text. A capital keeps a common word, as in "Plan A" and "May".
pub(super) fn keys(text: &str) -> Keys {
    let mut keys = Keys::new();
    words(text, |word| {
        let is_opening = word.as_ptr() == text.as_ptr() && text.split(' ').nth(2).is_some();
        keys.extend(term(word).or_else(|| (word.starts_with(char::is_uppercase) && !is_opening).then(|| word.into())));
    });
    keys
}

/// The words that say what one of a sentence's figures is of.
pub(super) struct Scope {
    /// Those of the figure's own part of the sentence.
    pub own: Keys,
    pub whole: Keys,
}

/// The labels along one side of a table: its headers, or the cells of one column of labels.
struct Axis(Vec<Keys>);

impl Axis {
    fn new(labels: impl Iterator<Item = Keys>) -> Self {
        let mut labels: Vec<Keys> = labels.collect();
        let filled = || labels.iter().filter(|label| !label.is_empty());
        let in_all = |key: &&String| filled().nth(1).is_some() && filled().all(|label| label.contains(*key));
        let common: Keys = filled().next().into_iter().flatten().filter(in_all).cloned().collect();
        for label in &mut labels {
            label.retain(|key| !common.contains(key));
        }
        Self(labels)
    }

    /// The words of each label that `said` has, for the labels that it names.
    fn named<'a>(&'a self, said: &'a Keys) -> impl Iterator<Item = usize> + 'a {
        (0..self.0.len()).filter(|&label| self.share(label, said) >= NAMED)
    }

    fn share(&self, label: usize, said: &Keys) -> f64 {
        self.0[label].intersection(said).count() as f64 / self.0[label].len().max(1) as f64
    }

    /// The figure's own words decide, if they name any label.
    fn deciding<'a>(&self, scope: &'a Scope) -> &'a Keys {
        if self.named(&scope.own).next().is_some() { &scope.own } else { &scope.whole }
    }

    /// Whether `said` names `other` and not `label`. "West Virginia" names more than "Virginia" does.
    fn prefers(&self, other: usize, label: usize, said: &Keys) -> bool {
        let (ours, theirs) = (&self.0[label], &self.0[other]);
        let has_own_word = |one: &Keys, rival: &Keys| one.intersection(said).any(|key| !rival.contains(key));
        // "Alpha" alone is not "Alpha Europe", if there is a row for each.
        let is_just_it =
            self.share(other, said) == 1.0 && (ours - theirs).iter().any(|key| !VAGUE.contains(&key.as_str()));
        self.share(other, said) >= NAMED && (has_own_word(theirs, ours) || is_just_it) && !has_own_word(ours, theirs)
    }
}

/// What a table's rows and columns are called.
pub(super) struct Labels {
    label_columns: Vec<usize>,
    /// One for each of `label_columns`.
    rows: Vec<Axis>,
    columns: Axis,
}

/// How a cell stands to what a sentence says of its figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Placing {
    Named,
    /// The sentence names no row or column that would tell.
    Unnamed,
    /// The sentence is about this other cell. `is_swap` if it names the first cell too, beside another figure.
    Misplaced {
        meant: Address,
        is_swap: bool,
    },
}

impl Labels {
    pub fn new(grid: &Grid, text: &str) -> Self {
        let label_columns = grid.label_columns(text);
        let of_column = |&column: &usize| Axis::new(grid.rows.iter().map(|row| keys(row.cells[column].of(text))));
        let header = |(column, cell): (usize, &Span)| {
            if label_columns.contains(&column) { Keys::new() } else { keys(without_unit(cell.of(text))) }
        };
        Self {
            rows: label_columns.iter().map(of_column).collect(),
            columns: Axis::new(grid.header.cells.iter().enumerate().map(header)),
            label_columns,
        }
    }

    pub fn is_label(&self, column: usize) -> bool {
        self.label_columns.contains(&column)
    }

    pub fn placing(&self, (row, column): Address, scope: &Scope) -> Placing {
        let meant =
            (self.row_instead_of(row, scope).unwrap_or(row), self.column_instead_of(column, scope).unwrap_or(column));
        let names_row = self.rows.iter().any(|axis| axis.share(row, &scope.whole) > 0.0);
        let names_column = self.columns.share(column, &scope.whole) > 0.0;
        if meant != (row, column) {
            let row_is_named = self.rows.iter().all(|axis| !axis.prefers(meant.0, row, &scope.whole));
            Placing::Misplaced { meant, is_swap: row_is_named && !self.columns.prefers(meant.1, column, &scope.whole) }
        } else if names_row
            || self.row_count() == 1
            || names_column && self.rows.iter().all(|axis| axis.0[row].is_empty())
        {
            Placing::Named
        } else {
            Placing::Unnamed
        }
    }

    /// The one cell that the sentence names, for a figure that is in no cell.
    pub fn named_cell(&self, scope: &Scope) -> Option<Address> {
        let only = |mut all: Vec<usize>| all.pop().filter(|_| all.is_empty());
        let said: Vec<&Keys> = self.rows.iter().map(|axis| axis.deciding(scope)).collect();
        let score = |row: usize| self.rows.iter().zip(&said).map(|(axis, said)| axis.share(row, said)).sum::<f64>();
        let best = (0..self.row_count()).map(score).fold(NAMED, f64::max);
        let row = only((0..self.row_count()).filter(|row| score(*row) >= best).collect())?;
        let values = (0..self.columns.0.len()).filter(|column| !self.is_label(*column));
        let column =
            only(values.collect()).or_else(|| only(self.columns.named(self.columns.deciding(scope)).collect()))?;
        Some((row, column))
    }

    fn row_count(&self) -> usize {
        self.rows.first().map_or(0, |axis| axis.0.len())
    }

    /// A row that the sentence names better by some label, and worse by none.
    fn row_instead_of(&self, row: usize, scope: &Scope) -> Option<usize> {
        let axes: Vec<(&Axis, &Keys)> = self.rows.iter().map(|axis| (axis, axis.deciding(scope))).collect();
        let is_better = |other: &usize| {
            axes.iter().any(|(axis, said)| axis.prefers(*other, row, said))
                && axes.iter().all(|(axis, said)| axis.share(*other, said) >= axis.share(row, said))
        };
        let score = |other: &usize| axes.iter().map(|(axis, said)| axis.share(*other, said)).sum::<f64>();
        (0..self.row_count()).rev().filter(is_better).max_by(|a, b| score(a).total_cmp(&score(b)))
    }

    fn column_instead_of(&self, column: usize, scope: &Scope) -> Option<usize> {
        let (axis, said) = (&self.columns, self.columns.deciding(scope));
        if axis.0[column].iter().all(|key| VAGUE.contains(&key.as_str())) {
            return None;
        }
        let better = axis.named(said).filter(|other| axis.prefers(*other, column, said));
        better.max_by(|a, b| axis.share(*a, said).total_cmp(&axis.share(*b, said)))
    }
}

/// "Revenue" of "Revenue ($m)". What is in brackets stays if it has a year.
fn without_unit(header: &str) -> &str {
    match header.split_once(" (").or(header.split_once('（')) {
        Some((name, unit)) if !name.is_empty() && unit.matches(char::is_numeric).count() < 4 => name,
        _ => header,
    }
}
