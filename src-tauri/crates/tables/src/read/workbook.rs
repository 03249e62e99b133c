//! Spreadsheets: xlsx, xls and ods.

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{Data, Dimensions, ExcelDateTime, Ods, Reader, SheetType, Xls, Xlsx};
use footnote_protocol::table::Reading;
use footnote_protocol::{Problem, Result};
use serde::{Deserialize, Serialize};

use super::merged::{self, Cell};
use super::workbook_formats::{Formats, Shown, shown_by};
use super::{Record, grid, unreadable};
use crate::insert::Draft;
use crate::{limits, names};

type Bytes<'a> = Cursor<&'a [u8]>;

/// The container of xls, and of an xlsx that has a password.
const OLE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The rows of each sheet, by the sheet's name.
#[derive(Serialize, Deserialize)]
pub struct Workbook(Vec<(String, Vec<Record>)>);

impl Workbook {
    /// A small file can make calamine fill the memory, so this belongs in a process of its own.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        // A damaged file can make the libraries panic.
        let read = std::panic::catch_unwind(|| {
            let mut book = Book { name, sheets: Vec::new(), cells: Vec::new(), cell_count: 0, bytes: 0 };
            if bytes.starts_with(OLE) {
                book.read_whole::<Xls<_>>(bytes, &Formats::of_xls(name, bytes)?)?;
            } else if is_ods(name, bytes)? {
                book.read_whole::<Ods<_>>(bytes, &Formats::of_ods(name, bytes)?)?;
            } else {
                book.read_xlsx(bytes)?;
            }
            Ok::<_, Problem>(Self(book.sheets))
        });
        read.map_err(|_| unreadable(name, "it is damaged"))?
    }

    pub(super) fn drafts<'a>(self, name: &str, reading: Reading) -> Result<Vec<Draft<'a>>> {
        let mut found = Vec::new();
        for (sheet, records) in self.0 {
            found
                .extend(grid::drafts_of_sheet(name, records, reading)?.into_iter().map(|draft| (sheet.clone(), draft)));
            limits::check_tables(name, found.len())?;
        }
        let (stem, is_alone) = (names::stem(name), found.windows(2).all(|pair| pair[0].0 == pair[1].0));
        let named = |(sheet, draft): (String, Draft<'a>)| {
            let part = format!("{sheet}{}", draft.part);
            draft.into_part(&part, if is_alone { stem.to_owned() } else { format!("{stem}_{sheet}") })
        };
        Ok(found.into_iter().map(named).collect())
    }
}

/// An archive that admits to being too large is refused here, before anything is unpacked.
fn is_ods(name: &str, bytes: &[u8]) -> Result<bool> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable(name, "it is no workbook"))?;
    let unpacked = archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(usize::MAX);
    limits::check_size(name, unpacked, limits::UNPACKED_MEGABYTES)?;
    Ok(archive.index_for_name("content.xml").is_some())
}

struct Book<'a> {
    name: &'a str,
    sheets: Vec<(String, Vec<Record>)>,
    /// The filled cells of the sheet being read. A stray one far away costs no more than any other.
    cells: Vec<Cell>,
    cell_count: u64,
    bytes: usize,
}

impl Book<'_> {
    fn read_xlsx(&mut self, bytes: &[u8]) -> Result<()> {
        let name = self.name;
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
        for (_, sheet) in self.sheet_names(&workbook)? {
            let mut reader = workbook.worksheet_cells_reader(&sheet).map_err(|error| unreadable(name, error))?;
            let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
            let units: Vec<_> = formats.map(|format| format.and_then(|f| shown_by(&f.format_code))).collect();
            while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(|error| unreadable(name, error))? {
                self.add(cell.get_position(), &cell.get_value().clone().into(), units.get(style).copied().flatten())?;
            }
            drop(reader);
            let merged = workbook.merge_cells_by_sheet_name(&sheet).map_err(|error| unreadable(name, error))?;
            self.end_sheet(sheet, &merged)?;
        }
        Ok(())
    }

    fn read_whole<'b, R: Reader<Bytes<'b>>>(&mut self, bytes: &'b [u8], formats: &Formats) -> Result<()>
    where
        R::Error: std::fmt::Display,
    {
        let mut workbook = R::new(Cursor::new(bytes)).map_err(|error| unreadable(self.name, error))?;
        for (number, sheet) in self.sheet_names(&workbook)? {
            let range = workbook.worksheet_range(&sheet).map_err(|error| unreadable(self.name, error))?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                let (row, column) = (top + row as u32, left + column as u32);
                self.add((row, column), value, formats.unit_at((number, row, column)))?;
            }
            self.end_sheet(sheet, formats.merged_in(number))?;
        }
        Ok(())
    }

    fn sheet_names<'b>(&self, workbook: &impl Reader<Bytes<'b>>) -> Result<Vec<(u32, String)>> {
        let sheets = workbook.sheets_metadata();
        limits::check_tables(self.name, sheets.len())?;
        let with_cells = (0..).zip(sheets).filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet);
        Ok(with_cells.map(|(number, sheet)| (number, sheet.name.clone())).collect())
    }

    fn add(&mut self, (row, column): (u32, u32), value: &Data, unit: Option<Shown>) -> Result<()> {
        let (text, is_exact) = match value {
            Data::Empty => return Ok(()),
            Data::Int(number) => with_unit(*number as f64, unit),
            Data::Float(number) => with_unit(*number, unit),
            Data::DateTime(moment) => (date_text(moment), false),
            other => (other.to_string(), false),
        };
        self.keep(Cell { row, column, text: text.into(), is_exact })
    }

    fn keep(&mut self, cell: Cell) -> Result<()> {
        // A shared string is stored once and may be used a million times.
        self.bytes += cell.text.len();
        limits::check_size(self.name, self.bytes, limits::UNPACKED_MEGABYTES)?;
        self.cells.push(cell);
        limits::check_shape(self.name, self.cell_count + self.cells.len() as u64, 1, limits::CELLS_IN_MEMORY)
    }

    fn end_sheet(&mut self, sheet: String, merged: &[Dimensions]) -> Result<()> {
        let mut written = std::mem::take(&mut self.cells);
        written.sort_by_key(|cell| (cell.row, cell.column));
        merged::copies_of_labels(&written, merged).try_for_each(|copy| self.keep(copy))?;
        // A label hides whatever is stored under it, so the copies come first.
        let mut cells = std::mem::take(&mut self.cells);
        cells.append(&mut written);
        cells.sort_by_key(|cell| (cell.row, cell.column));
        cells.dedup_by_key(|cell| (cell.row, cell.column));
        let columns: BTreeSet<_> = cells.iter().map(|cell| cell.column).collect();
        let rows = || cells.chunk_by(|a, b| a.row == b.row);
        let row_count = rows().count() as u64;
        let allowed = limits::CELLS_IN_MEMORY.saturating_sub(self.cell_count);
        limits::check_shape(self.name, row_count, columns.len(), allowed)?;
        self.cell_count += row_count * columns.len() as u64;
        let record = |row: &[Cell]| {
            let mut record = Record::on_line(u64::from(row[0].row) + 1);
            for column in &columns {
                // One empty column stands for any number of them, which may part two tables.
                if record.width() > 0 && !columns.contains(&(column - 1)) {
                    record.push("", false);
                }
                match row.binary_search_by_key(column, |cell| cell.column) {
                    Ok(index) => record.push(&row[index].text, row[index].is_exact),
                    Err(_) => record.push("", false),
                }
            }
            record
        };
        self.sheets.push((sheet, rows().map(record).collect()));
        Ok(())
    }
}

/// Returns the text, and whether it is a number for certain.
fn with_unit(number: f64, unit: Option<Shown>) -> (String, bool) {
    let plain =
        |number: f64| if number.abs() < 1e-9 && number != 0.0 { format!("{number:e}") } else { number.to_string() };
    let text = match unit {
        Some(Shown::Digits(width)) if number >= 0.0 && number.fract() == 0.0 => {
            return (format!("{number:0width$}", width = usize::from(width)), false);
        }
        // Rounded to a sheet's 15 digits, or 0.07 would become 7.000000000000001.
        Some(Shown::Sign('%')) => {
            format!("{}%", plain(format!("{:.14e}", number * 100.0).parse().unwrap_or(number * 100.0)))
        }
        Some(Shown::Sign(sign)) => format!("{}{sign}", plain(number)),
        Some(Shown::Digits(_)) | None => plain(number),
    };
    (text, true)
}

fn date_text(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || (0.0..1.0).contains(&days) {
        let (sign, seconds) = (if days < 0.0 { "-" } else { "" }, (days.abs() * 86_400.0).round() as u64);
        return format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    // Outside the years 1900 to 9999 a spreadsheet shows no date either.
    if !(1.0..2_958_466.0).contains(&days) {
        return days.to_string();
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match (hour, minute, second, milli) {
        (0, 0, 0, 0) => date,
        (.., 0) => format!("{date}T{hour:02}:{minute:02}:{second:02}"),
        _ => format!("{date}T{hour:02}:{minute:02}:{second:02}.{milli:03}"),
    }
}
