//! Chooses which tables of a page or a document become tables of the session.

use footnote_protocol::DocumentTable;

const MOST_TABLES: usize = 8;
/// The header counts as a row.
const LEAST_ROWS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct PageTable {
    pub origin: String,
    pub cells: Vec<Vec<String>>,
}

/// Returns the largest tables of figures, in the document's order. `address` is its web address or its path.
pub fn tables_of_figures(tables: &[DocumentTable], address: &str) -> Vec<PageTable> {
    let has_figures = |rows: &&Vec<Vec<String>>| {
        rows.len() >= LEAST_ROWS
            && rows.iter().filter(|row| row.iter().any(|cell| is_figure(cell))).count() * 2 > rows.len()
    };
    let mut found: Vec<(_, usize)> = tables.iter().map(|table| &table.rows).filter(has_figures).zip(1..).collect();
    found.sort_by_key(|(rows, _)| std::cmp::Reverse(rows.len()));
    found.truncate(MOST_TABLES);
    found.sort_by_key(|(_, number)| *number);
    found
        .into_iter()
        .map(|(rows, number)| PageTable { origin: format!("{address}#table-{number}"), cells: rows.clone() })
        .collect()
}

fn is_figure(cell: &str) -> bool {
    cell.matches(|c: char| c.is_ascii_digit()).count() * 3 > cell.chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_make_a_table_and_menus_do_not() {
        let table = |rows: [[&str; 2]; 4]| DocumentTable {
            start: 0,
            rows: rows.map(|row| row.map(String::from).into()).into(),
        };
        let menu = table([["Home", "About"], ["News", "Shop"], ["Help", "Map"], ["Jobs", "Law"]]);
        let sacks = table([["Year", "Sacks"], ["1901", "1,200"], ["1902", ""], ["1903", "900"]]);
        let expected = PageTable { origin: "mill.pdf#table-1".into(), cells: sacks.rows.clone() };
        assert_eq!(tables_of_figures(&[menu, sacks], "mill.pdf"), [expected]);
    }
}
