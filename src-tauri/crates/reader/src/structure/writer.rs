//! Writes a typed document as plain text, and notes where its pages, places and cells are.

use footnote_protocol::{DocumentTable, Place, Span, TableRow};

use super::blocks::{Block, Structure};
use super::grid::{Cell, LaidOut};
use crate::Document;

impl Structure {
    pub fn write(self) -> Document {
        let mut writer = Writer::default();
        for block in self.blocks {
            match block {
                Block::Begin(place) => writer.due_place = Some(place),
                Block::Page => writer.due_pages += 1,
                Block::Heading { text, .. } if text.is_empty() => {}
                Block::Heading { level, text } => {
                    let signs = if self.is_markdown { "#".repeat(level.clamp(1, 6)) + " " } else { String::new() };
                    writer.due_place = Some(Place::Heading { text: text.clone() });
                    writer.block(&(signs + &text));
                }
                Block::Paragraph(text) => writer.block(&text),
                Block::List(lines) => writer.block(&lines.join("\n")),
                Block::Table(grid) => writer.table(grid.lay_out()),
                Block::MoreText { cut, text } => writer.more_text(cut, &text),
                Block::MoreRows(grid) => writer.more_rows(grid.lay_out()),
            }
        }
        // Blank pages at the end begin where the text ends.
        writer.write("", "");
        Document { title: self.title, links: self.links.into_iter().collect(), ..writer.document }
    }
}

#[derive(Default)]
struct Writer {
    document: Document,
    /// These begin with the next text.
    due_place: Option<Place>,
    due_pages: usize,
    /// The rows of the last table, which the next page may add to.
    last_table: Vec<Vec<String>>,
}

impl Writer {
    fn block(&mut self, text: &str) {
        if !text.is_empty() {
            self.write(if self.document.text.is_empty() { "" } else { "\n\n" }, text);
        }
    }

    fn write(&mut self, separator: &str, text: &str) {
        let document = &mut self.document;
        document.text += separator;
        let start = document.text.len();
        document.pages.0.extend(std::iter::repeat_n(start, std::mem::take(&mut self.due_pages)));
        if let Some(place) = self.due_place.take_if(|_| !text.is_empty()) {
            document.outline.0.push((start, place));
        }
        document.text += text;
    }

    fn more_text(&mut self, cut: usize, text: &str) {
        let written = &mut self.document.text;
        written.truncate(written.floor_char_boundary(written.len().saturating_sub(cut)));
        self.write(if text.starts_with(' ') { " " } else { "" }, text.trim_start());
    }

    fn table(&mut self, LaidOut { titles, rows }: LaidOut) {
        for title in titles {
            self.block(&title);
        }
        if !rows.is_empty() {
            self.document.tables.push(DocumentTable { rows: Vec::new() });
            self.last_table.clear();
            self.rows(rows);
        }
    }

    /// The rows join the last table if they repeat its header or have none.
    fn more_rows(&mut self, mut more: LaidOut) {
        let (Some(header), Some(last), Some(first)) =
            (self.last_table.first(), self.last_table.last(), more.rows.first())
        else {
            return self.table(more);
        };
        let amounts = |row: &[String]| row.iter().map(|text| Cell::new(text).is_amount()).collect::<Vec<_>>();
        if first == header {
            more.rows.remove(0);
        } else if amounts(first) != amounts(last) || amounts(first) == amounts(header) {
            return self.table(more);
        }
        self.rows(more.rows);
    }

    /// Adds rows to the last table.
    fn rows(&mut self, rows: Vec<Vec<String>>) {
        for cells in rows {
            let (line, spans) = line_of(&cells);
            if self.last_table.is_empty() {
                self.block(&line);
            } else {
                self.write("\n", &line);
            }
            let end = self.document.text.len();
            let start = end - line.len();
            let placed = spans.iter().map(|cell| Span { start: start + cell.start, end: start + cell.end });
            if let Some(table) = self.document.tables.last_mut() {
                table.rows.push(TableRow { line: Span { start, end }, cells: placed.collect() });
            }
            self.last_table.push(cells);
        }
    }
}

/// Returns a row as a line, and where each cell is in it. A bar within a cell is escaped as in Markdown.
fn line_of(cells: &[String]) -> (String, Vec<Span>) {
    let (mut line, mut spans) = (String::new(), Vec::new());
    for (column, cell) in cells.iter().enumerate() {
        if column > 0 {
            line += if line.is_empty() { "| " } else { " | " };
        }
        let start = line.len();
        line += &cell.replace('|', "\\|");
        spans.push(Span { start, end: line.len() });
    }
    let length = line.trim_end().len();
    line.truncate(length);
    (line, spans.into_iter().map(|cell| Span { start: cell.start.min(length), end: cell.end.min(length) }).collect())
}
