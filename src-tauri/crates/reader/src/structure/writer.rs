//! Writes a typed document as plain text, and notes where its pages and places begin.

use footnote_protocol::{DocumentTable, Place};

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
        let text = text_of(&rows);
        self.block(&text);
        if !rows.is_empty() {
            self.document.tables.push(DocumentTable { start: self.document.text.len() - text.len(), rows });
        }
    }

    /// The rows join the last table if they repeat its header or have none.
    fn more_rows(&mut self, mut more: LaidOut) {
        let (Some(table), Some(first)) = (self.document.tables.last_mut(), more.rows.first()) else {
            return self.table(more);
        };
        let amounts = |row: &[String]| row.iter().map(|text| Cell::new(text).is_amount()).collect::<Vec<_>>();
        let is_like_last = table.rows.last().is_some_and(|last| amounts(last) == amounts(first));
        if *first == table.rows[0] {
            more.rows.remove(0);
        } else if !is_like_last || amounts(first) == amounts(&table.rows[0]) {
            return self.table(more);
        }
        let text = text_of(&more.rows);
        table.rows.extend(more.rows);
        self.write("\n", &text);
    }
}

/// Each row is a line. A bar within a cell is escaped as in Markdown.
fn text_of(rows: &[Vec<String>]) -> String {
    let line = |cells: &Vec<String>| {
        cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | ").trim().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
