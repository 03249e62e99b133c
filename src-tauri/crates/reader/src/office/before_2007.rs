//! The doc and ppt files of Office before 2007. office_oxide parses them, and this builds the typed document from that.

use std::io::Cursor;

use footnote_protocol::{Place, ReaderProblem, Result};
use office_oxide::doc::DocError;
use office_oxide::ir::{Element, InlineContent, List, Table, TextSpan, VerticalAlign};
use office_oxide::ppt::PptError;
use office_oxide::{DocumentFormat, OfficeError};

use super::archive::broken;
use crate::structure::inline::{Runs, Style};
use crate::structure::{Cell, Grid, Structure, in_font};
use crate::{Document, details};

pub(super) fn read(bytes: &[u8], name: &str, format: DocumentFormat) -> Result<Document> {
    let parsed =
        office_oxide::Document::from_reader(Cursor::new(bytes.to_vec()), format).map_err(|error| match error {
            OfficeError::Doc(DocError::Encrypted) | OfficeError::Ppt(PptError::Encrypted) => {
                ReaderProblem::NeedsPassword { name: name.into() }.into()
            }
            other => broken(name, other),
        })?;
    let (parsed, mut structure) = (parsed.to_ir(), Structure::default());
    let has_slides = format == DocumentFormat::Ppt;
    for (section, number) in parsed.sections.iter().zip(1..) {
        if has_slides {
            structure.begin(Place::Slide { number });
        }
        for elements in [&section.elements].into_iter().chain(&section.speaker_notes) {
            blocks(elements, has_slides, &mut structure);
        }
    }
    let (title, author) = (
        parsed.metadata.title.as_deref().and_then(details::title),
        parsed.metadata.author.as_deref().and_then(details::author),
    );
    Ok(Document { title: title.unwrap_or_default(), author, ..structure.write() })
}

/// A slide is cited by its number, so its title is no heading.
fn blocks(elements: &[Element], has_slides: bool, structure: &mut Structure) {
    for element in elements {
        match element {
            Element::Heading(heading) if !has_slides => {
                structure.heading(heading.level.into(), &text_of(&heading.content))
            }
            Element::Heading(heading) => structure.paragraph(&text_of(&heading.content)),
            Element::Paragraph(paragraph) => structure.paragraph(&text_of(&paragraph.content)),
            Element::Table(table) => structure.table(grid_of(table)),
            Element::List(list) => {
                items(list, 0, structure);
                structure.end_list();
            }
            Element::TextBox(text_box) => blocks(&text_box.content, has_slides, structure),
            Element::Footnote(note) | Element::Endnote(note) if note.author.is_none() => {
                blocks(&note.content, has_slides, structure)
            }
            _ => {}
        }
    }
}

/// The parser runs neighbouring lists together, so its numbers cannot be trusted and each item gets a dash.
fn items(list: &List, depth: usize, structure: &mut Structure) {
    for item in &list.items {
        structure.item(depth, "-", &flattened(&item.content));
        if let Some(nested) = &item.nested {
            items(nested, depth + 1, structure);
        }
    }
}

fn grid_of(table: &Table) -> Grid {
    let mut grid = Grid::default();
    for row in &table.rows {
        let cells = row.cells.iter().map(|cell| {
            let (column_span, row_span) = (cell.col_span.clamp(1, 1000) as usize, cell.row_span.max(1) as usize);
            Cell { column_span, row_span, is_header: row.is_header, ..Cell::new(&flattened(&cell.content)) }
        });
        grid.rows.push(cells.collect());
    }
    grid
}

fn flattened(elements: &[Element]) -> String {
    let mut inner = Structure::default();
    blocks(elements, true, &mut inner);
    footnote_protocol::one_line(&inner.write().text)
}

fn text_of(content: &[InlineContent]) -> String {
    let mut runs = Runs::default();
    for part in content {
        match part {
            InlineContent::Text(span) => {
                runs.push(&in_font(&span.text, span.font_name.as_deref().unwrap_or_default()), style_of(span))
            }
            InlineContent::LineBreak => runs.push("\n", Style::Plain),
            _ => {}
        }
    }
    runs.into_text()
}

fn style_of(span: &TextSpan) -> Style {
    match span.vertical_align {
        _ if span.strikethrough => Style::Struck,
        Some(VerticalAlign::Superscript) => Style::Raised,
        Some(VerticalAlign::Subscript) => Style::Lowered,
        _ => Style::Plain,
    }
}
