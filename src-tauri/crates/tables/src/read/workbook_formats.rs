//! The percent and currency signs that the cells of an xls or ods file are shown with, and which cells are merged.

use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read};

use calamine::Dimensions;
use footnote_protocol::{Problem, Result};
use quick_xml::events::{BytesStart, Event};

use super::unreadable;
use crate::limits::CELLS_IN_MEMORY;

/// Sheet, row and column, from 0.
type Place = (u32, u32, u32);

/// What a number format adds to a number's meaning.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    Sign(char),
    /// Zeros fill it up to this many digits, as in a postcode.
    Digits(u8),
}

pub struct Formats {
    units: Vec<(Place, Shown)>,
    /// By sheet.
    merged: HashMap<u32, Vec<Dimensions>>,
}

impl Formats {
    fn new(mut units: Vec<(Place, Shown)>, merged: HashMap<u32, Vec<Dimensions>>) -> Self {
        units.sort_unstable();
        Self { units, merged }
    }

    pub fn unit_at(&self, place: Place) -> Option<Shown> {
        self.units.binary_search_by_key(&place, |(place, _)| *place).ok().map(|index| self.units[index].1)
    }

    pub fn merged_in(&self, sheet: u32) -> &[Dimensions] {
        self.merged.get(&sheet).map_or(&[], Vec::as_slice)
    }

    pub fn of_xls(name: &str, bytes: &[u8]) -> Result<Self> {
        const SHEET_LISTED: u16 = 0x0085;
        const SHEET_START: u16 = 0x0809;
        const RUN_OF_NUMBERS: u16 = 0x00bd;
        const PASSWORD: u16 = 0x002f;
        const FORMAT: u16 = 0x041e;
        const STYLE: u16 = 0x00e0;
        const MERGED: u16 = 0x00e5;
        const NUMBERS: [u16; 3] = [0x0006, 0x0203, 0x027e];
        let stream = &stream_of(name, bytes)?;
        let is_excel_97 = word(stream, 4) == 0x0600;
        // The built-in 0% and 0.00% have no record.
        let mut formats = HashMap::from([(9, Some(Shown::Sign('%'))), (10, Some(Shown::Sign('%')))]);
        let (mut styles, mut sheet_at, mut cells) = (Vec::new(), HashMap::new(), Vec::new());
        let (mut offset, mut listed, mut sheet) = (0, 0, 0);
        let mut merged: HashMap<u32, Vec<Dimensions>> = HashMap::new();
        for record in records(stream) {
            let mut add = |column: u32, style: u16| {
                let unit = styles.get(usize::from(style)).and_then(|format| *formats.get(format)?);
                cells.extend(unit.map(|unit| ((sheet, word(record, 4).into(), column), unit)));
            };
            match word(record, 0) {
                kind if NUMBERS.contains(&kind) => add(word(record, 6).into(), word(record, 8)),
                RUN_OF_NUMBERS => {
                    let run = record.get(8..).unwrap_or_default().chunks_exact(6);
                    (word(record, 6).into()..).zip(run).for_each(|(column, cell)| add(column, word(cell, 0)));
                }
                FORMAT => drop(formats.insert(word(record, 4), shown_by(&format_text(record, is_excel_97)))),
                MERGED => {
                    let areas = record.get(6..).unwrap_or_default().chunks_exact(8).map(|area| {
                        let [top, bottom, left, right] = [0, 2, 4, 6].map(|at| u32::from(word(area, at)));
                        Dimensions { start: (top, left), end: (bottom, right) }
                    });
                    merged.entry(sheet).or_default().extend(areas);
                }
                PASSWORD => return Err(locked(name)),
                STYLE => styles.push(word(record, 6)),
                SHEET_LISTED => {
                    sheet_at.insert(usize::from(word(record, 4)) | (usize::from(word(record, 6)) << 16), listed);
                    listed += 1;
                }
                // A chart within a sheet starts the same way, and is not listed.
                SHEET_START => sheet = sheet_at.get(&offset).copied().unwrap_or(sheet),
                _ => {}
            }
            offset += record.len();
        }
        Ok(Self::new(cells, merged))
    }

    pub fn of_ods(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
        let content = archive.by_name("content.xml").map_err(|error| unreadable(name, error))?;
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
        let (mut cells, mut sheets, mut rows, mut columns) = (Vec::new(), 0_u32, 0..0_u32, 0..0_u32);
        let mut merged: HashMap<u32, Vec<Dimensions>> = HashMap::new();
        let next = |end: u32, repeats: u32| end..end.saturating_add(repeats);
        loop {
            buffer.clear();
            let tag = match reader.read_event_into(&mut buffer).map_err(|error| unreadable(name, error))? {
                Event::Eof => return Ok(Self::new(cells, merged)),
                Event::Start(tag) | Event::Empty(tag) => tag,
                _ => continue,
            };
            match tag.name().as_ref() {
                "table:table" => (sheets, rows) = (sheets + 1, 0..0),
                "table:table-row" => {
                    (rows, columns) = (next(rows.end, count(&tag, "table:number-rows-repeated")), 0..0)
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = next(columns.end, count(&tag, "table:number-columns-repeated"));
                    let Some(sheet) = sheets.checked_sub(1) else { continue };
                    let covered = next(rows.start, count(&tag, "table:number-rows-spanned"));
                    if covered.len() > 1 {
                        let area =
                            Dimensions { start: (rows.start, columns.start), end: (covered.end - 1, columns.start) };
                        merged.entry(sheet).or_default().push(area);
                    }
                    let Some(unit) = ods_unit(&tag).map(Shown::Sign) else { continue };
                    let places = columns.clone().flat_map(|column| rows.clone().map(move |row| (sheet, row, column)));
                    cells.extend(places.map(|place| (place, unit)).take(CELLS_IN_MEMORY as usize - cells.len()));
                }
                _ => {}
            }
        }
    }
}

pub fn shown_by(format: &str) -> Option<Shown> {
    let first = format.split(';').next().unwrap_or_default();
    let digits = u8::try_from(first.len()).ok().filter(|&count| count > 2 && first.bytes().all(|byte| byte == b'0'));
    digits.map(Shown::Digits).or_else(|| unit_of(format).map(Shown::Sign))
}

/// The sign that a number format shows. In `[$€-407]` and `[$-409]`, the dollar only opens the brackets.
fn unit_of(format: &str) -> Option<char> {
    let is_scaled = format.split('"').step_by(2).any(|bare| bare.replace("\\%", "").contains('%'));
    let currency = format.replace("[$", "").replace('￥', "¥").chars().find(|c| "$€£¥₹₩₽".contains(*c));
    if is_scaled { Some('%') } else { currency }
}

fn stream_of(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let failed = |error: std::io::Error| unreadable(name, error);
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(failed)?;
    if file.exists("EncryptedPackage") {
        return Err(locked(name));
    }
    let mut records = Vec::new();
    let stream = file.open_stream(if file.exists("Workbook") { "Workbook" } else { "Book" }).map_err(failed)?;
    stream.take(bytes.len() as u64).read_to_end(&mut records).map_err(failed)?;
    Ok(records)
}

fn locked(name: &str) -> Problem {
    unreadable(name, "it is protected by a password")
}

/// Each record of an xls file starts with a word for its kind and one for its length.
fn records(mut stream: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || stream.split_off(..4 + usize::from(word(stream, 2))))
}

fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]))
}

fn format_text(record: &[u8], is_excel_97: bool) -> String {
    let from = |at: usize| record.get(at..).unwrap_or_default();
    match from(8) {
        // Older files are in a code page of their own.
        _ if !is_excel_97 => from(7).iter().copied().filter(u8::is_ascii).map(char::from).collect(),
        [0, latin @ ..] => latin.iter().copied().map(char::from).collect(),
        _ => from(9).chunks_exact(2).filter_map(|pair| char::from_u32(word(pair, 0).into())).collect(),
    }
}

/// At least 1, since calamine still reads what is repeated no times.
fn count(tag: &BytesStart<'_>, attribute: &str) -> u32 {
    let Ok(Some(found)) = tag.try_get_attribute(attribute) else { return 1 };
    found.value.trim().parse().unwrap_or(u32::MAX).max(1)
}

fn ods_unit(cell: &BytesStart<'_>) -> Option<char> {
    let attribute = |name: &str| Some(cell.try_get_attribute(name).ok()??.value.into_owned());
    match &*attribute("office:value-type")? {
        "percentage" => Some('%'),
        "currency" => match &*attribute("office:currency")? {
            "USD" => Some('$'),
            "EUR" => Some('€'),
            "GBP" => Some('£'),
            "CNY" | "JPY" => Some('¥'),
            "INR" => Some('₹'),
            "KRW" => Some('₩'),
            "RUB" => Some('₽'),
            sign => unit_of(sign),
        },
        _ => None,
    }
}
