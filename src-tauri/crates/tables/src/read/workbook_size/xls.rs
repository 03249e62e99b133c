//! In xls, a list says where each sheet's records begin, and a cell can stand for a long shared string or formula.

use std::io::{self, Cursor, Read, Write};

use footnote_protocol::{Problem, Result};

use super::{Extent, check_bytes, check_cells, check_sheets, unreadable};

pub const SHEET_LISTED: u16 = 0x0085;
pub const SHEET_START: u16 = 0x0809;
pub const RUN_OF_NUMBERS: u16 = 0x00bd;
const END: u16 = 0x000a;
const PASSWORD: u16 = 0x002f;
const SHARED_STRINGS: u16 = 0x00fc;
const CONTINUED: u16 = 0x003c;
const SHARED_STRING_CELL: u16 = 0x00fd;
const FORMULA_CELL: u16 = 0x0006;
const OTHER_CELLS: [u16; 5] = [0x00d6, 0x0203, 0x0204, 0x0205, 0x027e];
/// Defined names, and shared and array formulas.
const PARTS_OF_FORMULAS: [u16; 3] = [0x0018, 0x04bc, 0x0221];
/// After the header, the place and the saved value.
const FORMULA_AT: usize = 24;
/// calamine takes quadratic time over them. Full ones would make 400 MB.
const CONTINUATIONS: usize = 50_000;

/// The workbook's records with the formulas blanked, since calamine would spell each out and only values are read.
pub(super) fn checked_stream(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let mut stream = stream_of(name, bytes)?;
    let opening = substream(&stream);
    let of_kind = |kind| records(opening).filter(move |record| word(record, 0) == kind);
    if of_kind(PASSWORD).next().is_some() {
        return Err(locked(name));
    } else if of_kind(CONTINUED).count() > CONTINUATIONS {
        return Err(damaged(name));
    }
    check_sheets(name, of_kind(SHEET_LISTED).count())?;
    let mut starts: Vec<usize> = of_kind(SHEET_LISTED).map(sheet_offset).collect();
    starts.sort_unstable();

    let mut measure = Measure { string_lengths: string_lengths(name, opening)?, ..Measure::default() };
    let mut end = opening.len();
    blank_formulas(&mut stream[..end]);
    for start in starts {
        // Sheets that shared their records would multiply them.
        let sheet = substream(stream.get(start..).filter(|_| start >= end).ok_or_else(|| damaged(name))?);
        measure.sheet(name, sheet)?;
        end = start + sheet.len();
        blank_formulas(&mut stream[start..end]);
    }
    Ok(stream)
}

/// A file that holds these records and nothing else.
pub fn file_of(stream: &[u8]) -> io::Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut workbook = file.create_stream("Workbook")?;
    workbook.write_all(stream)?;
    workbook.flush()?;
    drop(workbook);
    Ok(file.into_inner().into_inner())
}

/// Each starts with a word for its kind and one for its length.
pub fn records(mut stream: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || stream.split_off(..4 + usize::from(word(stream, 2))))
}

pub fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |b| u16::from_le_bytes([b[0], b[1]]))
}

pub fn sheet_offset(listing: &[u8]) -> usize {
    double_word(listing, 4)
}

fn double_word(bytes: &[u8], at: usize) -> usize {
    usize::from(word(bytes, at)) | (usize::from(word(bytes, at + 2)) << 16)
}

fn stream_of(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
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

/// Up to the end of what starts here. A chart within a sheet has a start and an end of its own.
fn substream(stream: &[u8]) -> &[u8] {
    let (mut length, mut depth) = (0, 0);
    for record in records(stream) {
        length += record.len();
        match word(record, 0) {
            SHEET_START => depth += 1,
            END if depth <= 1 => break,
            END => depth -= 1,
            _ => {}
        }
    }
    &stream[..length]
}

fn blank_formulas(mut stream: &mut [u8]) {
    loop {
        let length = 4 + usize::from(word(stream, 2));
        let Some(record) = stream.split_off_mut(..length) else { return };
        match word(record, 0) {
            FORMULA_CELL => record.get_mut(FORMULA_AT..).unwrap_or_default().fill(0),
            kind if PARTS_OF_FORMULAS.contains(&kind) => record[..2].fill(0xff),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Measure {
    string_lengths: Vec<u16>,
    extent: Extent,
    cells: u64,
    characters: u64,
}

impl Measure {
    fn sheet(&mut self, name: &str, sheet: &[u8]) -> Result<()> {
        self.extent.next_sheet();
        for record in records(sheet) {
            let cells = match word(record, 0) {
                RUN_OF_NUMBERS => record.len().saturating_sub(10) as u64 / 6,
                SHARED_STRING_CELL => {
                    self.characters += self.string_lengths.get(double_word(record, 10)).map_or(0, |&n| u64::from(n));
                    1
                }
                kind if kind == FORMULA_CELL || OTHER_CELLS.contains(&kind) => 1,
                _ => continue,
            };
            self.cells += cells;
            self.extent.reach(name, u64::from(word(record, 4)) + 1, u64::from(word(record, 6)) + cells)?;
            check_cells(name, self.cells)?;
            check_bytes(name, self.characters)?;
        }
        Ok(())
    }
}

/// Of each shared string, in characters.
fn string_lengths(name: &str, opening: &[u8]) -> Result<Vec<u16>> {
    let is_table = |record: &&[u8]| word(record, 0) == SHARED_STRINGS;
    if records(opening).filter(is_table).count() > 1 {
        return Err(damaged(name));
    }
    let mut from_table = records(opening).skip_while(|record| !is_table(record));
    let mut rest = from_table.next().and_then(|table| table.get(12..)).unwrap_or_default();
    let mut later = from_table.take_while(|record| word(record, 0) == CONTINUED).map(|record| &record[4..]);
    let mut lengths = Vec::new();
    loop {
        if rest.is_empty() {
            let Some(next) = later.next() else { return Ok(lengths) };
            rest = next;
        }
        lengths.push(pass_string(&mut rest, &mut later).ok_or_else(|| damaged(name))?);
        check_cells(name, lengths.len() as u64)?;
    }
}

/// Its characters may go on in a later record, which says anew how wide they are. Its formatting may too.
fn pass_string<'a>(rest: &mut &'a [u8], later: &mut impl Iterator<Item = &'a [u8]>) -> Option<u16> {
    if rest.is_empty() {
        return Some(0);
    }
    let head = rest.split_off(..3)?;
    let (length, mut flags) = (word(head, 0), head[2]);
    let runs = if flags & 8 == 0 { 0 } else { usize::from(word(rest.split_off(..2)?, 0)) };
    let phonetics = if flags & 4 == 0 { 0 } else { double_word(rest.split_off(..4)?, 0) };
    let mut characters = usize::from(length);
    loop {
        let width = 1 + usize::from(flags & 1);
        let here = characters.min(rest.len() / width);
        (*rest, characters) = (&rest[here * width..], characters - here);
        if characters == 0 {
            break;
        }
        *rest = later.next()?;
        flags = *rest.split_off_first()?;
    }
    let mut formatting = phonetics.saturating_add(4 * runs);
    while formatting > rest.len() {
        formatting -= rest.len();
        *rest = later.next()?;
    }
    *rest = &rest[formatting..];
    Some(length)
}

fn locked(name: &str) -> Problem {
    unreadable(name, "it is protected by a password")
}

fn damaged(name: &str) -> Problem {
    unreadable(name, "it is damaged")
}
