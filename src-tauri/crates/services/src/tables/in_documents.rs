//! Chooses which tables of a page or a document become tables of the session.

use footnote_protocol::{DocumentTable, Span};
use footnote_store::NewSnapshot;

const MOST_TABLES: usize = 8;
/// The header counts as a row. A shorter table is read from the text.
const LEAST_ROWS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct PageTable {
    /// A number is added to it if another table has this name.
    pub name: String,
    pub origin: String,
    pub cells: Vec<Vec<String>>,
}

/// The tables of figures in one document.
pub struct TablesOf<'a> {
    pub snapshot: &'a NewSnapshot,
    /// This begins the tables' name.
    pub stem: &'a str,
    /// This is the document's web address, path or name in the library.
    pub address: &'a str,
}

impl<'a> TablesOf<'a> {
    /// `path` is within the workspace.
    pub fn file(snapshot: &'a NewSnapshot, path: &'a str) -> Self {
        let name = path.rsplit('/').next().unwrap_or_default();
        Self { snapshot, stem: name.rsplit_once('.').map_or(name, |(stem, _)| stem), address: path }
    }

    pub fn largest(&self) -> Vec<PageTable> {
        self.choose(|_, _| true)
    }

    /// Returns those that a model is shown a part of. So it reaches any table of a long report by reading that page.
    pub fn shown_in(&self, spans: &[Span]) -> Vec<PageTable> {
        self.choose(|table, _| spans.iter().any(|span| span.overlaps(table.span())))
    }

    /// `wanted` is the number that ends a table's origin.
    pub fn numbered(&self, wanted: usize) -> Option<PageTable> {
        self.choose(|_, number| number == wanted).pop()
    }

    fn choose(&self, is_wanted: impl Fn(&DocumentTable, usize) -> bool) -> Vec<PageTable> {
        let NewSnapshot { text, tables, .. } = self.snapshot;
        let has_figures = |DocumentTable { rows }: &&DocumentTable| {
            let with_figure = rows.iter().filter(|row| row.cells.iter().any(|cell| is_figure(cell.of(text))));
            rows.len() >= LEAST_ROWS && with_figure.count() * 2 > rows.len()
        };
        let numbered = tables.iter().filter(has_figures).zip(1..);
        let mut found: Vec<(_, usize)> = numbered.filter(|(table, number)| is_wanted(table, *number)).collect();
        found.sort_by_key(|(table, _)| std::cmp::Reverse(table.rows.len()));
        found.truncate(MOST_TABLES);
        found.sort_by_key(|(_, number)| *number);
        let made = |(table, number): (&DocumentTable, usize)| PageTable {
            name: format!("{}_table", self.stem),
            origin: format!("{}#table-{number}", self.address),
            cells: table.cells(text),
        };
        found.into_iter().map(made).collect()
    }
}

fn is_figure(cell: &str) -> bool {
    cell.matches(|c: char| c.is_ascii_digit()).count() * 3 > cell.chars().count()
}

#[cfg(test)]
mod tests {
    use footnote_protocol::SourceKind;

    use super::*;

    #[test]
    fn figures_make_a_table_and_a_small_one_is_reached_by_reading_it() {
        let large = "Year | Sacks\n1901 | 1,200\n1902 |\n1903 | 900\n\n".repeat(MOST_TABLES);
        let text = format!("Home | About\nNews | Shop\nHelp | Map\n\n{large}Pond | Acres\nNorth | 9\nSouth | 8");
        let tables = DocumentTable::written_with_bars(&text, Span { start: 0, end: text.len() });
        let last_row = Span { start: text.len() - 3, end: text.len() };
        let snapshot = NewSnapshot { tables, ..NewSnapshot::new(String::new(), SourceKind::Page, String::new(), text) };
        let of_mill = TablesOf { snapshot: &snapshot, stem: "mill", address: "mill.pdf" };
        assert_eq!(Vec::from_iter(of_mill.largest().iter().map(|table| &table.cells[2])), [&["1902", ""]; MOST_TABLES]);
        let [ponds] = &of_mill.shown_in(&[last_row])[..] else { panic!("one table is shown") };
        assert_eq!([&ponds.name, &ponds.origin, &ponds.cells[2][0]], ["mill_table", "mill.pdf#table-9", "South"]);
    }
}
