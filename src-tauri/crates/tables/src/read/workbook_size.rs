//! Measures a workbook before it is opened: a small file can unpack to gigabytes, and calamine lays out every cell
//! of an xls or ods sheet, empty or not, up to the farthest one.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use footnote_protocol::{Problem, Result};
use quick_xml::events::{BytesStart, Event};

use super::unreadable;
use crate::limits::{self, CELLS_IN_MEMORY, MEGABYTE, UNPACKED_MEGABYTES};

pub enum Format {
    Xlsx,
    Xls,
    Ods,
}

pub fn check(name: &str, bytes: &[u8]) -> Result<Format> {
    limits::check_size(name, bytes.len(), UNPACKED_MEGABYTES)?;
    if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        return check_xls(name, bytes).map(|()| Format::Xls);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable(name, "it is no workbook"))?;
    let declared = archive.decompressed_size().unwrap_or(0);
    limits::check_size(name, declared.try_into().unwrap_or(usize::MAX), UNPACKED_MEGABYTES)?;
    // The declared sizes may lie.
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| unreadable(name, error))?;
        let mut entry = entry.take((UNPACKED_MEGABYTES * MEGABYTE - unpacked) as u64 + 1);
        unpacked += io::copy(&mut entry, &mut io::sink()).map_err(|error| unreadable(name, error))? as usize;
        limits::check_size(name, unpacked, UNPACKED_MEGABYTES)?;
    }
    match archive.by_name("content.xml") {
        Ok(content) => check_ods(name, BufReader::new(content)).map(|()| Format::Ods),
        Err(_) => Ok(Format::Xlsx),
    }
}

/// The rectangles that hold each sheet's filled cells.
#[derive(Default)]
struct Extent {
    earlier_sheets: u64,
    rows: u64,
    columns: u64,
}

impl Extent {
    fn reach(&mut self, name: &str, rows: u64, columns: u64) -> Result<()> {
        (self.rows, self.columns) = (self.rows.max(rows), self.columns.max(columns));
        limits::check_shape(name, self.rows, self.columns as usize, CELLS_IN_MEMORY.saturating_sub(self.earlier_sheets))
    }

    fn next_sheet(&mut self) {
        *self = Self { earlier_sheets: self.earlier_sheets + self.rows * self.columns, rows: 0, columns: 0 };
    }
}

pub const SHEET_START: u16 = 0x0809;
pub const RUN_OF_NUMBERS: u16 = 0x00bd;

pub fn xls_stream(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let failed = |error: io::Error| unreadable(name, error);
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(failed)?;
    if file.exists("EncryptedPackage") {
        return Err(locked(name));
    }
    let mut records = Vec::new();
    let stream = file.open_stream(if file.exists("Workbook") { "Workbook" } else { "Book" }).map_err(failed)?;
    stream.take(bytes.len() as u64).read_to_end(&mut records).map_err(failed)?;
    Ok(records)
}

/// Each starts with a word for its kind and one for its length.
pub fn xls_records(mut stream: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || stream.split_off(..4 + usize::from(word(stream, 2))))
}

pub fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |b| u16::from_le_bytes([b[0], b[1]]))
}

fn check_xls(name: &str, bytes: &[u8]) -> Result<()> {
    const PASSWORD: u16 = 0x002f;
    const CELLS: [u16; 7] = [0x0006, 0x00d6, 0x00fd, 0x0203, 0x0204, 0x0205, 0x027e];
    let mut extent = Extent::default();
    for record in xls_records(&xls_stream(name, bytes)?) {
        let count_at = |at| u64::from(word(record, at)) + 1;
        match word(record, 0) {
            SHEET_START => extent.next_sheet(),
            PASSWORD => return Err(locked(name)),
            RUN_OF_NUMBERS => extent.reach(name, count_at(4), count_at(record.len() - 2))?,
            kind if CELLS.contains(&kind) => extent.reach(name, count_at(4), count_at(6))?,
            _ => {}
        }
    }
    Ok(())
}

fn locked(name: &str) -> Problem {
    unreadable(name, "it is protected by a password")
}

fn check_ods(name: &str, content: impl BufRead) -> Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut extent, mut row, mut column) = (Extent::default(), 0, 0);
    let (mut row_repeats, mut copies, mut text_bytes) = (1, 1, 0_u64);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| unreadable(name, error))?;
        let length = match &event {
            Event::Eof => return Ok(()),
            Event::Text(text) => text.len() as u64,
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table" => {
                    extent.next_sheet();
                    row = 0;
                    0
                }
                "table-row" => {
                    row_repeats = count(tag, "table:number-rows-repeated");
                    (row, column) = (row + row_repeats, 0);
                    0
                }
                "table-cell" | "covered-table-cell" => {
                    let repeats = count(tag, "table:number-columns-repeated");
                    column += repeats;
                    let is_filled = tag.attributes().flatten().any(|attribute| {
                        attribute.key.as_ref().contains("value") || attribute.key.as_ref() == "table:formula"
                    });
                    copies = if is_filled { repeats * row_repeats } else { 1 };
                    if is_filled {
                        extent.reach(name, row, column)?;
                    }
                    if copies > 1 { tag.len() as u64 } else { 0 }
                }
                "s" => count(tag, "text:c"),
                _ => 0,
            },
            _ => 0,
        };
        text_bytes = text_bytes.saturating_add(length.saturating_mul(copies));
        limits::check_size(name, text_bytes.try_into().unwrap_or(usize::MAX), UNPACKED_MEGABYTES)?;
    }
}

pub fn count(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    let Ok(Some(found)) = tag.try_get_attribute(attribute) else { return 1 };
    found.value.trim().parse::<u32>().unwrap_or(u32::MAX).into()
}
