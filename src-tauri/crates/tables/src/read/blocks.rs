//! Finds the tables of a sheet that holds several, one below another or side by side.

use std::collections::HashSet;
use std::ops::Range;

use super::header::{Look, heads_values, usual_look};
use super::{Record, codes, gaps};

/// Rows that are looked at on each side of a blank row.
const SAMPLE: usize = 30;
const LONGEST_TITLE: usize = 4;

/// Rows that are not blank. A blank row shows as a jump in the numbers of the lines.
pub type Block = Vec<Record>;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Sheet,
    /// Exports often have an empty column within one table, so it takes more to part them there.
    Text,
}

pub fn split(rows: Block, layout: Layout) -> Vec<Block> {
    let stacks = side_by_side(rows, layout).into_iter().flat_map(one_below_another);
    stacks.flat_map(|block| side_by_side(block, layout)).collect()
}

fn one_below_another(mut rows: Block) -> Vec<Block> {
    let mut starts = vec![0];
    for at in 1..rows.len() {
        let above = &rows[starts[starts.len() - 1]..at];
        if rows[at].line > rows[at - 1].line + 1 && starts_another(above, &rows[at..]) {
            starts.push(at);
        }
    }
    let mut blocks: Vec<Block> = starts.into_iter().rev().map(|start| rows.split_off(start)).collect();
    blocks.reverse();
    blocks
}

/// A block's first rows, in their roles.
struct Opening<'a> {
    title: &'a [Record],
    names: &'a Record,
    data: &'a [Record],
}

impl<'a> Opening<'a> {
    /// None unless a row of names and a row of data follow the title.
    fn of(rows: &'a [Record]) -> Option<Self> {
        let is_full = |row: &Record| row.filled().nth(1).is_some();
        let at = rows.iter().take(LONGEST_TITLE + 1).position(is_full)?;
        let (names, data) = (&rows[at], &rows[at + 1..rows.len().min(at + SAMPLE)]);
        let is_name = |cell: &str| {
            matches!(Look::of(cell), Look::Words | Look::Year | Look::Date) && !cell.ends_with([':', '：'])
        };
        (names.filled().all(is_name) && data.iter().any(is_full)).then_some(Self { title: &rows[..at], names, data })
    }

    /// Some column of numbers has a name, a date or one of a run of years above it.
    fn heads_values(&self) -> bool {
        let years: Vec<u32> = self.names.filled().filter_map(|cell| cell.parse().ok()).collect();
        let counts_years = years.len() > 1 && (years.is_sorted_by(|a, b| a < b) || years.is_sorted_by(|a, b| a > b));
        let is_dated =
            |index| Look::of(self.names.cell(index)) == Look::Date && usual_look(self.data, index) == Look::Number;
        counts_years || heads_values(self.names, self.data) || (0..self.names.reach()).any(is_dated)
    }

    /// Whether `cell` would be at home among the data of a column.
    fn could_hold(&self, index: usize, cell: &str) -> bool {
        let is_near_a_year = |other: &str| other.parse().is_ok_and(|number: f64| (1_000.0..4_000.0).contains(&number));
        let is_alike = |other: &str| match Look::of(cell) {
            Look::Year => is_near_a_year(other),
            Look::Date => Look::of(other) == Look::Date,
            _ => other == cell,
        };
        self.data.iter().any(|row| is_alike(row.cell(index)))
    }

    fn title(&self) -> Option<&str> {
        self.title.last()?.filled().next()
    }
}

fn starts_another(above: &[Record], below: &[Record]) -> bool {
    let Some((second, first)) = Opening::of(below).and_then(|second| Some((second, Opening::of(above)?))) else {
        return false;
    };
    // Two columns of facts above a long table are its title.
    let is_narrow = first.names.filled().count() == 2;
    let is_too_little = !first.heads_values() && second.names.filled().count() > 2;
    if is_narrow && (is_too_little || (above.len() < SAMPLE && below.len() > above.len() * 20)) {
        return false;
    }
    if first.names.filled().eq(second.names.filled()) {
        // Printed pages say the header again, under the same title or none.
        let is_own = |title: &str| Some(title) != first.title() && !title.to_lowercase().contains("page");
        return second.title().is_some_and(is_own);
    }
    let (names, mut seen) = (second.names, HashSet::new());
    let is_data = |index: usize| {
        let cell = names.cell(index);
        let (header, has_capital) = (first.names.cell(index), |text: &str| text.starts_with(char::is_uppercase));
        let is_in_other_case = second.title.is_empty() && has_capital(header) && cell.starts_with(char::is_lowercase);
        let recurs_below = second.data.iter().any(|row| row.cell(index) == cell);
        cell != header
            && (gaps::is_placeholder(cell) || is_in_other_case || recurs_below || first.could_hold(index, cell))
    };
    let could_be_data = (0..names.reach()).any(|index| !names.cell(index).is_empty() && is_data(index));
    let is_distinct = names.filled().all(|cell| seen.insert(cell));
    let has_other_width = second.title().is_some() && names.reach() != first.names.reach();
    !could_be_data && is_distinct && (second.heads_values() || heads_values(names, first.data) || has_other_width)
}

fn side_by_side(rows: Block, layout: Layout) -> Vec<Block> {
    let width = rows.iter().map(Record::reach).max().unwrap_or(0);
    let used: Vec<usize> = (0..width).filter(|&index| rows.iter().any(|row| !row.cell(index).is_empty())).collect();
    let runs: Vec<Range<usize>> = used.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1).collect();
    let mut starts = vec![0];
    for pair in runs.windows(2) {
        let [left, right] = [&pair[0], &pair[1]].map(|run| columns_of(&rows, run.clone()));
        let (Some(first), Some(second)) = (Opening::of(&left), Opening::of(&right)) else { continue };
        let last_line = |block: &Block| block.last().map(|row| row.line);
        let is_unlike = last_line(&left) != last_line(&right) || first.names.cell(0) == second.names.cell(0);
        if stands_alone(&first) && stands_alone(&second) && (layout == Layout::Sheet || is_unlike) {
            starts.push(pair[1].start);
        }
    }
    if starts.len() == 1 {
        return vec![rows];
    }
    starts.push(width);
    starts.windows(2).map(|pair| columns_of(&rows, pair[0]..pair[1])).collect()
}

/// It has labels of its own. Numbers alone beyond an empty column belong to the labels on their left.
fn stands_alone(table: &Opening<'_>) -> bool {
    let has_labels = !matches!(usual_look(table.data, 0), Look::Number | Look::Measure | Look::Gap);
    (has_labels || codes::names_a_code(table.names.cell(0))) && table.heads_values()
}

fn columns_of(rows: &[Record], columns: Range<usize>) -> Block {
    rows.iter().map(|row| row.only(columns.clone())).filter(|row| !row.is_blank()).collect()
}

/// A sheet's margins and spacers are no part of its table.
pub fn without_empty_columns(rows: Block) -> Block {
    let width = rows.iter().map(Record::width).max().unwrap_or(0);
    let used: Vec<usize> = (0..width).filter(|&index| rows.iter().any(|row| !row.cell(index).is_empty())).collect();
    if used.len() == width { rows } else { rows.into_iter().map(|row| row.only(used.iter().copied())).collect() }
}
