//! A table with its spans, and how it is laid out so that each value stands under its own header.

use std::collections::HashMap;

use footnote_protocol::one_line;

/// A longer text is no label, and is not repeated in the cells that it spans.
const LONGEST_LABEL: usize = 120;
const MOST_HEADER_ROWS: usize = 4;
/// Spans and padding may add this many cells for each that the file has, so a small file cannot give a huge text.
const ADDED_PER_CELL: usize = 16;

#[derive(Default)]
pub(crate) struct Grid {
    /// A row lists only the cells that begin in it.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone)]
pub(crate) struct Cell {
    pub text: String,
    pub column_span: usize,
    pub row_span: usize,
    pub is_header: bool,
}

/// Every row has at least as many cells as the first.
pub(super) struct LaidOut {
    /// These are the rows above the header that are one cell across the whole table.
    pub titles: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// One place in the table, with the cell that covers it.
#[derive(Clone, Copy)]
struct Slot<'a> {
    cell: &'a Cell,
    /// These count from the cell's own top left corner.
    down: usize,
    across: usize,
}

type Row<'a> = Vec<Option<Slot<'a>>>;

impl Cell {
    /// This is the `row_span` of a cell that is only more of the one above. See [`Grid::with_merges_as_spans`].
    pub const JOINS_ABOVE: usize = 0;

    pub fn new(text: &str) -> Self {
        Self { text: one_line(text), column_span: 1, row_span: 1, is_header: false }
    }

    /// Takes the spans as the file spells them. A missing or unreadable one is 1.
    pub fn spanning(self, columns: Option<&str>, rows: Option<&str>) -> Self {
        let count = |span: Option<&str>| span.and_then(|span| span.trim().parse().ok()).unwrap_or(1).max(1);
        Self { column_span: count(columns).min(1000), row_span: count(rows), ..self }
    }

    pub(super) fn is_amount(&self) -> bool {
        let is_year = self.text.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
        !is_year && self.text.contains(char::is_numeric) && self.text.matches(char::is_alphabetic).count() <= 3
    }
}

impl Grid {
    /// Word stores a cell in every row that a merged cell covers. This removes those, and gives the first its span.
    pub fn with_merges_as_spans(self) -> Self {
        let mut rows = Vec::<Vec<Cell>>::new();
        // For each column, this holds the row and position of the latest cell that begins there.
        let mut above = HashMap::<usize, (usize, usize)>::new();
        for row in self.rows {
            let (mut cells, mut column) = (Vec::new(), 0);
            for cell in row {
                let width = cell.column_span;
                let is_joined = |&&(top, at): &&(usize, usize)| {
                    cell.row_span == Cell::JOINS_ABOVE && top + rows[top][at].row_span == rows.len()
                };
                match above.get(&column).filter(is_joined) {
                    Some(&(top, at)) => rows[top][at].row_span += 1,
                    None => {
                        above.insert(column, (rows.len(), cells.len()));
                        cells.push(Cell { row_span: 1, ..cell });
                    }
                }
                column += width;
            }
            rows.push(cells);
        }
        Self { rows }
    }

    pub(super) fn lay_out(&self) -> LaidOut {
        let mut room = ADDED_PER_CELL * (self.rows.iter().map(Vec::len).sum::<usize>() + 64);
        let placed = self.place(&mut room);
        let width = placed.iter().map(Vec::len).max().unwrap_or_default();
        let is_title = |row: &&Row<'_>| width > 1 && is_one_cell(row) && row.len() == width;
        let titles: Vec<String> = placed.iter().take_while(is_title).map(|row| text_at(row, 0).into()).collect();
        let placed = &placed[titles.len()..];

        let (header, body) = placed.split_at(header_rows(placed));
        let mut rows = vec![merged(header)];
        rows.extend(body.iter().map(|row| (0..row.len()).map(|column| text_at(row, column).into()).collect()));
        rows.retain(|row| row.iter().any(|text| !text.is_empty()));
        let padded = rows.first().map_or(0, Vec::len);
        for row in &mut rows {
            if let Some(left) = padded.checked_sub(row.len()).and_then(|missing| room.checked_sub(missing)) {
                room = left;
                row.resize(padded, String::new());
            }
        }
        LaidOut { titles, rows }
    }

    fn place(&self, room: &mut usize) -> Vec<Row<'_>> {
        let mut placed: Vec<Row<'_>> = vec![Vec::new(); self.rows.len()];
        for (top, cells) in self.rows.iter().enumerate() {
            let mut left = 0;
            for cell in cells {
                while placed[top].get(left).is_some_and(Option::is_some) {
                    left += 1;
                }
                let (mut width, mut height) = (cell.column_span, cell.row_span.min(self.rows.len() - top));
                // The rows below are filled up to this column too.
                match room.checked_sub((width - 1) + (left + width) * (height - 1)) {
                    Some(rest) => *room = rest,
                    None => (width, height) = (1, 1),
                }
                for (down, row) in placed[top..top + height].iter_mut().enumerate() {
                    row.resize(row.len().max(left + width), None);
                    for across in 0..width {
                        row[left + across].get_or_insert(Slot { cell, down, across });
                    }
                }
                left += width;
            }
        }
        placed
    }
}

fn is_one_cell(row: &Row<'_>) -> bool {
    row.iter().enumerate().all(|(column, slot)| slot.is_some_and(|slot| slot.across == column && slot.down == 0))
}

/// A label belongs to every row and column that it spans. An amount stands once, or a sum would count it twice.
fn text_at<'a>(row: &Row<'a>, column: usize) -> &'a str {
    let Some(Slot { cell, down, across }) = row[column] else { return "" };
    let is_row_label = column == 0;
    let is_section = across > 0 && across == column;
    let repeats = cell.text.len() <= LONGEST_LABEL && !is_section && (is_row_label || !cell.is_amount());
    if (down, across) == (0, 0) || repeats { &cell.text } else { "" }
}

/// A header has a second row only if a cell of the first spans several columns, and so needs headers under it.
fn header_rows(rows: &[Row<'_>]) -> usize {
    let slots = |row: usize| rows.get(row).into_iter().flatten().flatten();
    let mut count = 1;
    while count < MOST_HEADER_ROWS && count + 1 < rows.len() {
        let is_divided = slots(count - 1).any(|above| above.across > 0 && !above.cell.text.is_empty());
        let is_marked = slots(count).all(|slot| slot.cell.is_header || slot.cell.text.is_empty());
        let shares_a_cell = slots(count).any(|slot| slot.down > 0);
        let has_no_label = slots(count).next().is_some_and(|first| first.cell.text.is_empty())
            && !slots(count).any(|slot| slot.cell.text.parse::<f64>().is_ok() && slot.cell.is_amount());
        if !is_divided || is_one_cell(&rows[count]) || !(is_marked || shares_a_cell || has_no_label) {
            break;
        }
        count += 1;
    }
    count.min(rows.len())
}

/// Gives each column one header, made of the cells above it from the top down.
fn merged(header: &[Row<'_>]) -> Vec<String> {
    let width = header.iter().map(Vec::len).max().unwrap_or_default();
    let of_column = |column: usize| {
        let slots = header.iter().filter_map(|row| *row.get(column)?);
        let own = slots.filter(|slot| slot.down == 0 && (slot.across == 0 || slot.cell.text.len() <= LONGEST_LABEL));
        one_line(&own.map(|slot| slot.cell.text.as_str()).collect::<Vec<_>>().join(" "))
    };
    (0..width).map(of_column).collect()
}
