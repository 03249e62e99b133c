//! A sheet's filled cells, and the labels that it merges over several rows.

use calamine::Dimensions;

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
    let first_column = cells.iter().map(|cell| cell.column).min();
    let labels = merged.iter().filter_map(move |area| {
        let label = &cells[cells.binary_search_by_key(&area.start, |cell| (cell.row, cell.column)).ok()?];
        let is_code = label.text.starts_with('0') && label.text.bytes().all(|byte| byte.is_ascii_digit());
        let is_amount = matches!(Look::of(&label.text), Look::Number | Look::Measure) && !is_code;
        (!is_amount || Some(label.column) == first_column).then_some((label, area.end.0))
    });
    labels.flat_map(move |(label, last_row)| {
        let next_row = |row: &u32| cells.get(cells.partition_point(|cell| cell.row <= *row)).map(|cell| cell.row);
        let rows = std::iter::successors(next_row(&label.row), next_row).take_while(move |row| *row <= last_row);
        rows.map(|row| Cell { row, ..label.clone() })
    })
}
