//! Measures a workbook before it is opened. A small file can unpack to gigabytes, and calamine multiplies what it
//! unpacks: it lays out empty cells, and copies what is shared. Each measure follows calamine's own reading, since
//! whatever the two read differently would go uncounted.

pub mod ods;
pub mod xls;
mod xlsx;

use std::io::{self, BufReader, Cursor, Read};

use footnote_protocol::Result;

use super::unreadable;
use crate::limits::{self, CELLS_IN_MEMORY, MEGABYTE, TABLES_IN_FILE, UNPACKED_MEGABYTES};

pub enum Format {
    Xlsx,
    /// With the records that are safe to read.
    Xls(Vec<u8>),
    Ods,
}

pub fn check(name: &str, bytes: &[u8]) -> Result<Format> {
    limits::check_size(name, bytes.len(), UNPACKED_MEGABYTES)?;
    if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        return xls::checked_stream(name, bytes).map(Format::Xls);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable(name, "it is no workbook"))?;
    check_bytes(name, archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX))?;
    // The declared sizes may lie.
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| unreadable(name, error))?;
        let mut entry = entry.take((UNPACKED_MEGABYTES * MEGABYTE) as u64 - unpacked + 1);
        unpacked += io::copy(&mut entry, &mut io::sink()).map_err(|error| unreadable(name, error))?;
        check_bytes(name, unpacked)?;
    }
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::check(name, BufReader::new(content)).map(|()| Format::Ods);
    }
    xlsx::check(name, &mut archive).map(|()| Format::Xlsx)
}

pub fn check_sheets(name: &str, count: usize) -> Result<()> {
    if count > TABLES_IN_FILE {
        Err(unreadable(name, format!("it has more than {TABLES_IN_FILE} sheets")))
    } else {
        Ok(())
    }
}

fn check_bytes(name: &str, bytes: u64) -> Result<()> {
    limits::check_size(name, bytes.try_into().unwrap_or(usize::MAX), UNPACKED_MEGABYTES)
}

fn check_cells(name: &str, count: u64) -> Result<()> {
    limits::check_shape(name, count, 1, CELLS_IN_MEMORY)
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
