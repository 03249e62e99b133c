//! The tables in a snapshot's text: those that its reader found, rows with bars, or the columns that a program prints.

use std::sync::LazyLock;

use footnote_protocol::{CitedCell, DocumentTable, Snapshot, Span, TableRow};
use regex::Regex;

use crate::figures::{Figure, Value};

pub(super) struct Grid {
    pub span: Span,
    /// The line above it, which may say "in millions".
    caption: Span,
    pub header: TableRow,
    /// Each has as many cells as the header.
    pub rows: Vec<TableRow>,
}

/// A row and a column.
pub(super) type Address = (usize, usize);

/// Only the text from `start` on counts. `is_printout` lets columns be parted by spaces, which in prose would find tables
/// where there are none.
pub(super) fn grids(Snapshot { text, tables, .. }: &Snapshot, start: usize, is_printout: bool) -> Vec<Grid> {
    let within = Span { start, end: text.len() };
    // Computations, workbooks and the snapshots of older releases come with no outline of their tables.
    let mut tables = if tables.is_empty() { DocumentTable::written_with_bars(text, within) } else { tables.clone() };
    if is_printout {
        tables.extend(aligned_tables(text, within));
        tables.sort_by_key(|table| table.span().start);
    }
    let grid = |table: DocumentTable| {
        let above = Span { start, end: table.span().start }.trimmed(text);
        let caption = Span { start: above.start + above.of(text).rfind('\n').map_or(0, |at| at + 1), end: above.end };
        Grid::new(table.rows, caption)
    };
    tables.into_iter().filter_map(grid).collect()
}

fn aligned_tables(text: &str, within: Span) -> Vec<DocumentTable> {
    static GAP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" {2,}|\t").expect("valid"));
    let row = |line: &Span| {
        let gaps = GAP.find_iter(line.of(text)).map(|gap| Span { start: gap.start(), end: gap.end() });
        Some(TableRow::divided(text, *line, gaps)).filter(|row| row.cells.len() > 1)
    };
    let lines: Vec<Span> = within.lines(text).map(|line| line.trimmed(text)).collect();
    let runs = lines.split(|line| line.start == line.end || line.of(text).contains('|'));
    runs.map(|run| DocumentTable { rows: run.iter().filter_map(row).collect() }).collect()
}

impl Grid {
    fn new(mut rows: Vec<TableRow>, caption: Span) -> Option<Self> {
        let width = rows.get(1)?.cells.len();
        let mut header = rows.remove(0);
        // The column of row labels often has no header.
        if header.cells.len() + 1 == width {
            header.cells.insert(0, Span { start: header.line.start, end: header.line.start });
        }
        rows.retain(|row| row.cells.len() == header.cells.len());
        let span = Span { start: header.line.start, end: rows.last()?.line.end };
        (header.cells.len() > 1).then_some(Self { span, caption, header, rows })
    }

    pub fn row_at(&self, position: usize) -> Option<usize> {
        let row = self.rows.partition_point(|row| row.line.start <= position).checked_sub(1)?;
        (position <= self.rows[row].line.end).then_some(row)
    }

    pub fn address_of(&self, span: Span) -> Option<Address> {
        let row = self.row_at(span.start)?;
        Some((row, self.rows[row].cells.iter().position(|cell| cell.contains(span))?))
    }

    /// Those that say what a row is about: the first, and any of mostly words or dates.
    pub fn label_columns(&self, text: &str) -> Vec<usize> {
        let is_label = |cell: &str| {
            let digits: usize = crate::figures::figures(cell)
                .iter()
                .filter(|figure| figure.is_quantity())
                .map(|figure| figure.span.end - figure.span.start)
                .sum();
            !cell.is_empty() && digits * 3 < cell.len()
        };
        let sample = &self.rows[..self.rows.len().min(20)];
        let holds_labels = |column: &usize| {
            sample.iter().filter(|row| is_label(row.cells[*column].of(text))).count() * 2 > sample.len()
        };
        let labels: Vec<usize> = (0..self.header.cells.len()).filter(holds_labels).collect();
        if labels.is_empty() { vec![0] } else { labels }
    }

    pub fn cited(&self, text: &str, (row, column): Address) -> CitedCell {
        let cells = &self.rows[row].cells;
        let labels = self.label_columns(text).into_iter().filter(|label| *label < column).take(2);
        CitedCell {
            span: cells[column],
            text: cells[column].of(text).into(),
            row: labels.map(|label| cells[label].of(text)).collect::<Vec<_>>().join(", "),
            column: self.header.cells[column].of(text).into(),
        }
    }

    /// Each cell after its header, for a reader that takes no tables.
    pub fn in_words(&self, text: &str, row: usize) -> String {
        let cells = self.header.cells.iter().zip(&self.rows[row].cells);
        labelled(cells.map(|(header, cell)| (header.of(text), cell.of(text))))
    }

    /// The cells of each column, from the top.
    pub fn columns(&self) -> impl Iterator<Item = impl Iterator<Item = Span>> {
        (0..self.header.cells.len()).map(|column| self.rows.iter().map(move |row| row.cells[column]))
    }

    /// What the table around a figure adds to it: accountants' brackets are a minus, and a header may give a scale,
    /// which makes a second reading.
    pub fn reread(&self, text: &str, figure: &mut Figure) -> Option<Figure> {
        let (row, column) = self.address_of(figure.span)?;
        let Value::Amount(amount) = &mut figure.value else { return None };
        let cell = self.rows[row].cells[column];
        let inside = cell.of(text).strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        if inside.is_some_and(|inside| inside == figure.span.of(text)) && !amount.is_year {
            (amount.has_minus, figure.span) = (true, cell);
        }
        let labels = [self.header.cells[column], self.rows[row].cells[0], self.header.cells[0], self.caption];
        let scale = labels.into_iter().filter(|label| *label != cell).find_map(|label| scale_in(label.of(text)))?;
        Some(Figure { span: figure.span, value: Value::Amount(amount.scaled(scale)) })
    }
}

/// "Group: Lithium, Relapsed: 31%."
pub(super) fn labelled<'a>(cells: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let filled = cells.map(|(header, cell)| (header.trim(), cell.trim())).filter(|(_, cell)| !cell.is_empty());
    let each = filled.map(|(header, cell)| match header {
        "" => cell.to_owned(),
        header => format!("{}: {cell}", header.replace('_', " ")),
    });
    each.collect::<Vec<_>>().join(", ") + "."
}

/// The scale that a header such as "Revenue ($m)" or "人口（万人）" gives to the figures under it.
pub(super) fn scale_in(label: &str) -> Option<f64> {
    static SCALES: LazyLock<[(Regex, f64); 6]> = LazyLock::new(|| {
        [
            (r"(?i)trillion|万亿", 1e12),
            (r"(?i)billion|[$€£(_ ]bn(?-u:\b)|[$€£] ?b(?-u:\b)|十亿", 1e9),
            (r"亿", 1e8),
            (r"(?i)million|(?:[$€£]|usd|eur|gbp)[ _]?mm?(?-u:\b)|[(_ ]mn(?-u:\b)|[(_]m(?-u:\b)|百万", 1e6),
            (r"万", 1e4),
            (r"(?i)thousand|['’$€£(]000|[$€£(_]k(?-u:\b)|千[人元户吨]", 1e3),
        ]
        .map(|(pattern, scale)| (Regex::new(pattern).expect("valid"), scale))
    });
    let opening = &label[..label.floor_char_boundary(200)];
    SCALES.iter().find(|(pattern, _)| pattern.is_match(opening)).map(|(_, scale)| *scale)
}
