//! Makes a table's cells of its header and rows.

use super::columns::Columns;
use super::layout::TableLine;
use super::phrases::{Phrase, is_amount, is_value, runs_on};
use super::rows::Row;

#[derive(Clone, Default)]
pub(in crate::pdf) struct FoundCell {
    /// These are in reading order.
    pub phrases: Vec<Phrase>,
    /// These count the further columns and rows that the cell covers.
    pub more_columns: usize,
    pub more_rows: usize,
}

/// Each column gets all the phrases that stand over it, from the top down.
pub(super) fn header_cells(header: &[TableLine], columns: &Columns) -> Vec<FoundCell> {
    let mut cells = vec![FoundCell::default(); columns.count()];
    for entry in header.iter().flat_map(|line| &line.entries) {
        // The first row of a table with no header holds amounts, and each of those must stand once.
        let count = if header.len() == 1 && is_amount(&entry.phrase.text) { 1 } else { usize::MAX };
        for cell in cells[entry.columns.clone()].iter_mut().take(count) {
            cell.phrases.push(entry.phrase.clone());
        }
    }
    cells
}

/// Every row has a cell for each column. One that another cell covers is empty.
pub(super) fn body_cells(rows: &[Row<'_>], columns: &Columns, is_framed: bool) -> Vec<Vec<FoundCell>> {
    let mut cells: Vec<Vec<FoundCell>> = rows.iter().map(|row| row_cells(row, columns)).collect();
    if is_framed {
        for column in 0..columns.count() {
            join_downwards(&mut cells, rows, column, columns.middle(&(column..=column)));
        }
    }
    cells
}

fn row_cells(row: Row<'_>, columns: &Columns) -> Vec<FoundCell> {
    let mut cells = vec![FoundCell::default(); columns.count()];
    let entries = || row.iter().flat_map(|line| &line.entries);
    // The title of a section is often centred over the figures.
    let opening = &row[0].entries[0].columns;
    let is_lone = |line: &TableLine| matches!(&line.entries[..], [entry] if opening.contains(&entry.column()));
    let is_section = opening.start() < opening.end() && row.iter().all(is_lone);
    for entry in entries() {
        let cell = &mut cells[if is_section { 0 } else { entry.column() }];
        cell.phrases.push(entry.phrase.clone());
        if !is_section {
            cell.more_columns = cell.more_columns.max(entry.columns.end() - entry.column());
        }
    }
    for column in 0..cells.len() {
        let free = cells[column + 1..].iter().take_while(|cell| cell.phrases.is_empty()).count();
        cells[column].more_columns = cells[column].more_columns.min(free);
    }
    cells
}

/// A cell goes on into the next row where the rule between the two leaves out its column. `x` is that column's middle.
fn join_downwards(cells: &mut [Vec<FoundCell>], rows: &[Row<'_>], column: usize, x: f64) {
    let mut top = 0;
    for group in rows.chunk_by(|_, next| !next[0].rules_above.is_empty() && !next[0].has_rule_over(x)) {
        let spanned = &mut cells[top..top + group.len()];
        top += group.len();
        let openings: Vec<&Phrase> = spanned.iter().filter_map(|row| row[column].phrases.first()).collect();
        let is_one_text = openings
            .windows(2)
            .all(|pair| !is_value(&pair[1].text) && (runs_on(&pair[1].text) || openings.len() < group.len()));
        let is_covered = |row: &Vec<FoundCell>| {
            (0..=column).any(|left| row[left].more_columns > 0 && left + row[left].more_columns >= column)
        };
        if group.len() > 1 && is_one_text && !spanned.iter().any(is_covered) {
            let phrases = spanned.iter_mut().flat_map(|row| std::mem::take(&mut row[column].phrases)).collect();
            spanned[0][column] = FoundCell { phrases, more_columns: 0, more_rows: group.len() - 1 };
        }
    }
}

/// One frame may hold several tables. A later header has no label, and words over the amounts of the next row.
pub(super) fn cut_at_headers(mut rows: Vec<Vec<FoundCell>>) -> Vec<Vec<Vec<FoundCell>>> {
    let holds_amount = |cell: &FoundCell| cell.phrases.first().is_some_and(|phrase| is_amount(&phrase.text));
    let is_title = |cell: &FoundCell| !cell.phrases.is_empty() && !holds_amount(cell);
    let mut tables = Vec::new();
    for at in (2..rows.len().saturating_sub(1)).rev() {
        let Some([above, row, below]) = rows.get(at - 1..=at + 1) else { continue };
        let are_figures = |row: &[FoundCell]| {
            !row[0].phrases.is_empty()
                && row[0].more_rows == 0
                && row[1..].iter().filter(|cell| holds_amount(cell)).count() >= 2
        };
        if row[0].phrases.is_empty() && row[1..].iter().all(is_title) && are_figures(above) && are_figures(below) {
            tables.push(rows.split_off(at));
        }
    }
    tables.push(rows);
    tables.reverse();
    tables
}
