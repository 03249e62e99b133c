//! Finds the title and the header among a table's first rows.

use super::number::{self, Number, Parsed};
use super::{Record, date, gaps, units};

/// Rows that are looked at, leaving out blank ones.
pub const SAMPLE: usize = 100;
const LONGEST_TITLE: usize = 30;

pub struct Layout {
    pub title_rows: usize,
    pub has_header: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Gap,
    Words,
    Year,
    Number,
    /// A number with a word after it, such as 10 km, which may also be the name of a column.
    Measure,
    Date,
}

impl Look {
    pub fn of(cell: &str) -> Self {
        match number::parse(cell, false) {
            _ if gaps::is_gap_among_values(cell) => Self::Gap,
            Parsed::Number { values: [Some(Number::Whole(1800..=2200)), _], .. } if cell.len() == 4 => Self::Year,
            Parsed::Number { unit: Some(unit), .. } if !units::SIGNS.contains(&&*unit) => Self::Measure,
            Parsed::Number { unit: None, has_magnitude: true, .. } => Self::Measure,
            Parsed::Number { .. } | Parsed::Code => Self::Number,
            Parsed::Other if date::parse(cell) != [None; 2] => Self::Date,
            Parsed::Other => Self::Words,
        }
    }

    pub fn is_value(self) -> bool {
        !matches!(self, Self::Gap | Self::Words)
    }
}

pub fn find(sample: &[Record]) -> Layout {
    let title_rows = title_rows(sample);
    let has_header = sample[title_rows..].split_first().is_some_and(|(first, below)| is_header(first, below));
    Layout { title_rows, has_header }
}

fn title_rows(sample: &[Record]) -> usize {
    let filled: Vec<_> = sample.iter().map(|record| record.filled().count()).collect();
    let mut sorted = filled.clone();
    sorted.sort_unstable();
    let Some(&usual) = sorted.get(sorted.len() * 3 / 4) else { return 0 };
    let candidates = 0..LONGEST_TITLE.min(sample.len() - 1);

    // A full row of names, with nothing but remarks above it.
    let is_names = |at: usize| {
        let is_name = |cell| Look::of(cell) != Look::Number;
        filled[at] >= usual && sample[at].filled().all(is_name) && is_header(&sample[at], &sample[at + 1..])
    };
    if let Some(at) = candidates.clone().find(|&at| is_names(at)) {
        let is_set_apart = at > 0 && sample[at].line > sample[at - 1].line + 1;
        let is_remark = |above: usize| {
            let first = sample[above].cell(0);
            let is_labelled = first.starts_with('#') || first.ends_with([':', '：']);
            let is_lone = filled[above] == 1 && (!first.is_empty() || filled[at] > 2);
            let is_short = sample[above].reach() * 2 <= filled[at] && heads_values(&sample[at], &sample[at + 1..]);
            let is_thinner = filled[above] < filled[at];
            (is_thinner && (is_labelled || is_lone || is_short))
                || ((is_set_apart || is_labelled) && heads_values(&sample[at], &sample[at + 1..]))
        };
        if (0..at).all(is_remark) {
            return at;
        }
    }
    let is_lone = |&at: &usize| {
        let stands_out = usual > 2 || sample[at].width() == 1 || sample[at + 1].line > sample[at].line + 1;
        filled[at] == 1 && usual > 1 && stands_out && !sample[at].filled().any(|cell| Look::of(cell) == Look::Number)
    };
    candidates.take_while(is_lone).count()
}

/// What most of a column's cells look like.
pub fn usual_look(rows: &[Record], index: usize) -> Look {
    let looks: Vec<_> = rows.iter().map(|row| Look::of(row.cell(index))).filter(|&look| look != Look::Gap).collect();
    let count = |wanted: &Look| looks.iter().filter(|&look| look == wanted).count();
    [Look::Number, Look::Measure, Look::Date, Look::Year, Look::Words, Look::Gap]
        .into_iter()
        .max_by_key(count)
        .unwrap_or(Look::Gap)
}

/// Some column of numbers or dates has words above it.
pub fn heads_values(first: &Record, below: &[Record]) -> bool {
    (0..first.reach()).any(|index| Look::of(first.cell(index)) == Look::Words && usual_look(below, index).is_value())
}

/// The first row is a header unless it holds values like those below it.
fn is_header(first: &Record, below: &[Record]) -> bool {
    let looks: Vec<_> = (0..first.reach()).map(|i| (Look::of(first.cell(i)), usual_look(below, i))).collect();
    let has_years = looks.iter().filter(|&&looks| looks == (Look::Year, Look::Number)).count() > 1;
    let is_like_the_rest = |looks: &(Look, Look)| match *looks {
        (Look::Year, Look::Number) => !has_years,
        (Look::Number, Look::Year) => true,
        (top, Look::Gap) => top.is_value() && below.is_empty(),
        (top, rest) => top.is_value() && top == rest,
    };
    heads_values(first, below) || !looks.iter().any(is_like_the_rest)
}
