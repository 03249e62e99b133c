//! Where a table's rows and cells lie in a source's text.

use serde::{Deserialize, Serialize};

use crate::Span;

/// The first row is the header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DocumentTable {
    pub rows: Vec<TableRow>,
}

/// It is stored as pairs of positions, the line's first, since a long table has many cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<[usize; 2]>", into = "Vec<[usize; 2]>")]
pub struct TableRow {
    pub line: Span,
    pub cells: Vec<Span>,
}

impl DocumentTable {
    /// Finds the tables of a text that no reader has typed, such as Markdown or a query's result. Their cells have bars
    /// between them.
    pub fn written_with_bars(text: &str, within: Span) -> Vec<Self> {
        let lines: Vec<Span> = within.lines(text).collect();
        let has_bars = |line: &Span| line.of(text).contains('|');
        let runs = lines.chunk_by(|above, below| has_bars(above) && has_bars(below)).filter(|run| run.len() > 1);
        runs.map(|run| Self { rows: barred_rows(text, run) }).filter(|table| table.rows.len() > 1).collect()
    }

    pub fn span(&self) -> Span {
        let start = self.rows.first().map_or(0, |header| header.line.start);
        Span { start, end: self.rows.last().map_or(0, |last| last.line.end) }
    }

    pub fn cells(&self, text: &str) -> Vec<Vec<String>> {
        let of_row = |row: &TableRow| row.cells.iter().map(|cell| cell.of(text).replace("\\|", "|")).collect();
        self.rows.iter().map(of_row).collect()
    }

    /// Whether its rows follow each other in `text`, and each holds its own cells.
    pub fn lies_in(&self, text: &str) -> bool {
        let edges = self.rows.iter().flat_map(|row| {
            let cells = row.cells.iter().flat_map(|cell| [cell.start, cell.end]);
            [row.line.start].into_iter().chain(cells).chain([row.line.end])
        });
        edges.clone().is_sorted() && edges.into_iter().all(|edge| text.is_char_boundary(edge))
    }
}

impl TableRow {
    /// `dividers` count from the start of the line.
    pub fn divided(text: &str, line: Span, dividers: impl Iterator<Item = Span>) -> Self {
        let (mut cells, mut start) = (Vec::new(), line.start);
        let length = line.end - line.start;
        for divider in dividers.chain([Span { start: length, end: length }]) {
            cells.push(Span { start, end: line.start + divider.start }.trimmed(text));
            start = line.start + divider.end;
        }
        Self { line, cells }
    }
}

fn barred_rows(text: &str, lines: &[Span]) -> Vec<TableRow> {
    let is_framed =
        lines.iter().map(|line| line.of(text).trim()).all(|line| line.starts_with('|') && line.ends_with('|'));
    let is_rule = |line: &Span| line.of(text).contains("--") && line.of(text).chars().all(|c| "|-: \r".contains(c));
    let row = |line: &Span| {
        let bars = line.of(text).match_indices('|').filter(|(at, _)| !line.of(text)[..*at].ends_with('\\'));
        let mut row = TableRow::divided(text, *line, bars.map(|(at, _)| Span { start: at, end: at + 1 }));
        if is_framed {
            row.cells.pop();
            row.cells.remove(0);
        }
        row
    };
    lines.iter().filter(|line| !is_rule(line)).map(row).collect()
}

impl From<Vec<[usize; 2]>> for TableRow {
    fn from(pairs: Vec<[usize; 2]>) -> Self {
        let mut spans = pairs.into_iter().map(|[start, end]| Span { start, end });
        Self { line: spans.next().unwrap_or(Span { start: 0, end: 0 }), cells: spans.collect() }
    }
}

impl From<TableRow> for Vec<[usize; 2]> {
    fn from(row: TableRow) -> Self {
        [row.line].into_iter().chain(row.cells).map(|span| [span.start, span.end]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_markdown_table_keeps_its_empty_cells_and_escaped_bars_when_it_is_stored() {
        let text = "A | lone line\n\n| Mill | Sacks |\n| --- | --: |\n| a \\| b | |\n| 水磨 | 9 |\nThe end.";
        let tables = DocumentTable::written_with_bars(text, Span { start: 0, end: text.len() });
        let stored: Vec<DocumentTable> = serde_json::from_value(serde_json::json!(tables)).unwrap();
        assert_eq!(stored.len(), 1);
        assert_eq!(stored[0].cells(text), [["Mill", "Sacks"], ["a | b", ""], ["水磨", "9"]]);
        assert!(stored[0].lies_in(text) && !stored[0].lies_in(&text[..40]));
    }
}
