//! Finds the tables of figures in a page's text, where the reader has put a row on each line.

use footnote_store::NewSnapshot;

const TABLES: usize = 4;
/// The header counts as a row.
const LEAST_ROWS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct PageTable {
    pub origin: String,
    pub cells: Vec<Vec<String>>,
}

/// Returns the largest few tables, in the page's order.
pub fn on_page(page: &NewSnapshot) -> Vec<PageTable> {
    let lines: Vec<&str> = page.text.lines().collect();
    let runs = lines.split(|line| !line.contains(" | ") && !line.ends_with(" |")).filter(|run| run.len() >= LEAST_ROWS);
    let cells = |line: &&str| format!(" {line} ").split(" | ").map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
    let tables = runs.map(|run| run.iter().map(cells).collect::<Vec<_>>());
    let has_figures = |rows: &Vec<Vec<String>>| {
        rows.iter().filter(|row| row.iter().any(|cell| is_figure(cell))).count() * 2 > rows.len()
    };
    let mut found: Vec<_> = tables.filter(has_figures).zip(1..).collect();
    found.sort_by_key(|(rows, _)| std::cmp::Reverse(rows.len()));
    found.truncate(TABLES);
    found.sort_by_key(|(_, number)| *number);
    let address = page.url.as_deref().unwrap_or_default();
    found
        .into_iter()
        .map(|(cells, number): (_, usize)| PageTable { origin: format!("{address}#table-{number}"), cells })
        .collect()
}

fn is_figure(cell: &str) -> bool {
    cell.matches(|c: char| c.is_ascii_digit()).count() * 3 > cell.chars().count()
}

#[cfg(test)]
mod tests {
    use footnote_protocol::SourceKind;

    use super::*;

    #[test]
    fn figures_make_a_table_and_menus_do_not() {
        let text = "Home | About\nNews | Shop\nHelp | Map\nJobs | Law\n\nYear | Sacks | Note\n1901 | 1,200 |\n1902 |  | wet\n1903 | 900 | dry\n\nThe end.";
        let found = on_page(&NewSnapshot::new(String::new(), SourceKind::Page, String::new(), text.into()));
        assert_eq!(found.len(), 1);
        assert_eq!(found[0].cells[1..3], [["1901", "1,200", ""], ["1902", "", "wet"]]);
    }
}
