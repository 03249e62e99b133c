//! A sheet's filled cells, and the labels that it merges over several rows.

use std::collections::HashMap;

use calamine::Dimensions;

use super::codes;
use super::header::Look;

#[derive(Clone)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
    pub text: Box<str>,
    pub is_exact: bool,
}

/// A copy of each merged label for every further row of data that it covers. `cells` is in order.
///
/// A merged amount is not copied, since a sum would then count it several times.
pub fn copies_of_labels<'a>(cells: &'a [Cell], merged: &'a [Dimensions]) -> impl Iterator<Item = Cell> + 'a {
    let columns = if merged.is_empty() { HashMap::new() } else { columns_of_numbers(cells) };
    let labels = merged.iter().filter_map(move |area| {
        let label = &cells[cells.binary_search_by_key(&area.start, |cell| (cell.row, cell.column)).ok()?];
        let is_label = !is_number(&label.text) || columns.get(&label.column).is_some_and(Numbers::are_labels);
        is_label.then_some((label, area.end.0))
    });
    labels.flat_map(move |(label, last_row)| {
        let next_row = |row: &u32| cells.get(cells.partition_point(|cell| cell.row <= *row)).map(|cell| cell.row);
        let rows = std::iter::successors(next_row(&label.row), next_row).take_while(move |row| *row <= last_row);
        rows.map(|row| Cell { row, ..label.clone() })
    })
}

#[derive(Default)]
struct Numbers<'a> {
    /// The last words above the first of them.
    header: &'a str,
    count: u64,
    years: u64,
    is_first: bool,
}

impl Numbers<'_> {
    fn are_labels(&self) -> bool {
        let may_be_years = self.is_first && self.years == self.count && !codes::names_an_amount(self.header);
        may_be_years || codes::names_a_code(self.header) || codes::names_a_group(self.header)
    }
}

fn columns_of_numbers(cells: &[Cell]) -> HashMap<u32, Numbers<'_>> {
    let mut columns: HashMap<u32, Numbers<'_>> = HashMap::new();
    for cell in cells {
        let numbers = columns.entry(cell.column).or_default();
        if is_number(&cell.text) {
            numbers.count += 1;
            numbers.years += u64::from(Look::of(&cell.text) == Look::Year);
        } else if numbers.count == 0 {
            numbers.header = &cell.text;
        }
    }
    if let Some((_, first)) = columns.iter_mut().min_by_key(|(column, _)| **column) {
        first.is_first = true;
    }
    columns
}

fn is_number(text: &str) -> bool {
    let is_code = text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    matches!(Look::of(text), Look::Number | Look::Year | Look::Measure) && !is_code
}
