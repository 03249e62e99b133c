//! A workbook as text: each sheet's name, then a row a line.

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Ods, OdsError, Reader, SheetType, Xls, XlsError, Xlsx, XlsxError};
use footnote_protocol::{FileProblem, Place, ReaderProblem, Result};

use super::archive::broken;
use super::writer::Writer;
use crate::{DOCUMENT_MEGABYTES, Document};

pub(super) fn read_xlsx(bytes: &[u8], name: &str) -> Result<Document> {
    let failed = |error: XlsxError| broken(name, error);
    let (mut workbook, mut book) = (Xlsx::new(Cursor::new(bytes)).map_err(failed)?, Book::named(name));
    for sheet in sheet_names(&workbook) {
        // Cell by cell, so that a stray one far away costs no more than any other.
        let mut cells = workbook.worksheet_cells_reader(&sheet).map_err(failed)?;
        let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
        let percentages: Vec<_> = formats.map(|format| format.is_some_and(|f| is_percentage(&f.format_code))).collect();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(failed)? {
            let text = match cell.get_value().clone().into() {
                Data::Float(share) if percentages.get(style) == Some(&true) => format!("{}%", number(share * 100.0)),
                value => text_of(&value),
            };
            book.add(cell.get_position(), text)?;
        }
        book.end_sheet(sheet)?;
    }
    Ok(book.writer.finish())
}

pub(super) fn read_xls(bytes: &[u8], name: &str) -> Result<Document> {
    match Xls::new(Cursor::new(bytes)) {
        Err(XlsError::Password) => Err(ReaderProblem::NeedsPassword { name: name.into() }.into()),
        opened => read_whole(opened.map_err(|error| broken(name, error))?, name),
    }
}

pub(super) fn read_ods(bytes: &[u8], name: &str) -> Result<Document> {
    match Ods::new(Cursor::new(bytes)) {
        Err(OdsError::Password) => Err(ReaderProblem::NeedsPassword { name: name.into() }.into()),
        opened => read_whole(opened.map_err(|error| broken(name, error))?, name),
    }
}

fn read_whole<'a>(
    mut workbook: impl Reader<Cursor<&'a [u8]>, Error: std::fmt::Display>,
    name: &str,
) -> Result<Document> {
    let mut book = Book::named(name);
    for sheet in sheet_names(&workbook) {
        for (row, column, value) in workbook.worksheet_range(&sheet).map_err(|error| broken(name, error))?.used_cells()
        {
            book.add((row as u32, column as u32), text_of(value))?;
        }
        book.end_sheet(sheet)?;
    }
    Ok(book.writer.finish())
}

fn sheet_names<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| sheet.name.clone()).collect()
}

struct Book<'a> {
    name: &'a str,
    writer: Writer,
    /// The filled cells of the sheet being read, by row and column.
    cells: Vec<((u32, u32), String)>,
    bytes: usize,
}

impl<'a> Book<'a> {
    fn named(name: &'a str) -> Self {
        Self { name, writer: Writer::default(), cells: Vec::new(), bytes: 0 }
    }

    fn add(&mut self, position: (u32, u32), text: String) -> Result<()> {
        self.count(text.len())?;
        self.cells.extend((!text.trim().is_empty()).then_some((position, text)));
        Ok(())
    }

    /// A shared string is stored once and may be used a million times.
    fn count(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > DOCUMENT_MEGABYTES << 20 {
            return Err(FileProblem::TooLarge { name: self.name.into(), megabytes: DOCUMENT_MEGABYTES }.into());
        }
        Ok(())
    }

    fn end_sheet(&mut self, sheet: String) -> Result<()> {
        let mut cells = std::mem::take(&mut self.cells);
        cells.sort_by_key(|(position, _)| *position);
        let columns = Vec::from_iter(cells.iter().map(|((_, column), _)| *column).collect::<BTreeSet<_>>());
        if !cells.is_empty() {
            self.writer.begin(Place::Sheet { name: sheet.clone() });
            self.writer.paragraph(&sheet);
        }
        for filled in cells.chunk_by_mut(|a, b| a.0.0 == b.0.0) {
            let mut row = Vec::new();
            for ((_, column), text) in filled {
                row.resize(columns.partition_point(|other| other < column), String::new());
                row.push(std::mem::take(text));
            }
            self.count(row.len() * " | ".len())?;
            self.writer.row(&row);
        }
        Ok(())
    }
}

fn is_percentage(format: &str) -> bool {
    format.split('"').step_by(2).any(|unquoted| unquoted.replace("\\%", "").contains('%'))
}

fn text_of(value: &Data) -> String {
    match value {
        Data::Float(value) => number(*value),
        Data::DateTime(moment) => date(moment),
        Data::DateTimeIso(moment) => moment.trim_end_matches("T00:00:00").replace('T', " "),
        other => other.to_string(),
    }
}

/// Rounded to a sheet's 15 digits, or 0.1 + 0.2 would show as 0.30000000000000004.
fn number(value: f64) -> String {
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}

fn date(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return number(days);
    } else if moment.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").trim_end_matches(" 00:00:00").into()
}
