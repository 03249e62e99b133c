//! In ods, a row, a cell and a space can each say that it is repeated.

use std::io::BufRead;

use footnote_protocol::Result;
use quick_xml::events::{BytesStart, Event};

use super::{Extent, check_bytes, check_cells, check_sheets, unreadable};

/// calamine lays out no more of a row.
const WIDEST_ROW: u64 = 16_384;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Sheet,
    Row,
    Cell,
}

impl Part {
    /// By the whole name, as calamine goes.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "table:table" => Some(Self::Sheet),
            "table:table-row" => Some(Self::Row),
            "table:table-cell" | "table:covered-table-cell" => Some(Self::Cell),
            _ => None,
        }
    }
}

pub(super) fn check(name: &str, content: impl BufRead) -> Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let mut measure = Measure::default();
    loop {
        buffer.clear();
        let before = reader.buffer_position();
        let event = reader.read_event_into(&mut buffer).map_err(|error| unreadable(name, error))?;
        let mut length = reader.buffer_position() - before;
        match &event {
            Event::Eof => return Ok(()),
            Event::Start(tag) if tag.attributes().with_checks(false).any(|attribute| attribute.is_err()) => {
                return Err(unreadable(name, "it is damaged"));
            }
            Event::Start(tag) if tag.name().as_ref() == "text:s" => length += count(tag, "text:c"),
            Event::Start(tag) => {
                Part::named(tag.name().as_ref()).map_or(Ok(()), |part| measure.open(name, part, tag))?
            }
            Event::End(tag) if Part::named(tag.name().as_ref()).is_some() => {
                (measure.depth, measure.copies) = (measure.depth - 1, 1);
            }
            _ => {}
        }
        measure.bytes = measure.bytes.saturating_add(length.saturating_mul(measure.copies.max(1)));
        check_bytes(name, measure.bytes)?;
    }
}

#[derive(Default)]
struct Measure {
    /// How many of a sheet, a row and a cell are open.
    depth: usize,
    sheets: usize,
    extent: Extent,
    row: u64,
    row_repeats: u64,
    column: u64,
    /// A run of empty cells is laid out once any cell follows it, even another empty one.
    empty_run: u64,
    laid_out: u64,
    /// Of the open cell.
    copies: u64,
    bytes: u64,
}

impl Measure {
    fn open(&mut self, name: &str, part: Part, tag: &BytesStart<'_>) -> Result<()> {
        if part as usize != self.depth {
            return Err(unreadable(name, "its sheets, rows and cells are not nested in that order"));
        }
        self.depth += 1;
        match part {
            Part::Sheet => {
                self.extent.next_sheet();
                (self.sheets, self.row) = (self.sheets + 1, 0);
                check_sheets(name, self.sheets)
            }
            Part::Row => {
                self.row_repeats = count(tag, "table:number-rows-repeated");
                (self.row, self.column, self.empty_run) = (self.row + self.row_repeats, 0, 0);
                Ok(())
            }
            Part::Cell => self.open_cell(name, tag),
        }
    }

    fn open_cell(&mut self, name: &str, tag: &BytesStart<'_>) -> Result<()> {
        let repeats = count(tag, "table:number-columns-repeated");
        let mut attributes = tag.attributes();
        let mut keys = attributes.with_checks(false).flatten().map(|attribute| attribute.key);
        self.laid_out += std::mem::take(&mut self.empty_run);
        let room = WIDEST_ROW.saturating_sub(self.column);
        self.column += repeats;
        if keys.any(|key| key.as_ref().contains("value") || key.as_ref() == "table:formula") {
            self.extent.reach(name, self.row, self.column)?;
            (self.copies, self.laid_out) = (repeats * self.row_repeats, self.laid_out + repeats);
        } else {
            self.empty_run = repeats.min(room);
        }
        check_cells(name, self.laid_out)
    }
}

/// At least 1, since what is repeated no times is still read.
pub fn count(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    let Ok(Some(found)) = tag.try_get_attribute(attribute) else { return 1 };
    found.value.trim().parse::<u32>().unwrap_or(u32::MAX).max(1).into()
}
