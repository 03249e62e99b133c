//! A workbook as text: each sheet's name, then a row a line.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, OdsError, Reader, Sheet, SheetType, SheetVisible, Xls, XlsError, Xlsx, XlsxError};
use footnote_protocol::{FileProblem, Place, ReaderProblem, Result};

use super::archive::broken;
use super::number_formats::{NumberFormat, date, number};
use crate::structure::{Cell, Grid, Placed, Structure};
use crate::{DOCUMENT_MEGABYTES, Document};

pub(super) fn read_xlsx(bytes: &[u8], name: &str) -> Result<Document> {
    let failed = |error: XlsxError| broken(name, error);
    let (mut workbook, mut book) = (Xlsx::new(Cursor::new(bytes)).map_err(failed)?, Book::named(name));
    for sheet in sheets(&workbook) {
        // The cells are read one by one, so that a stray one far away costs no more than any other.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(failed)?;
        let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
        let formats: Vec<_> =
            formats.map(|format| format.map(|format| NumberFormat::parse(&format.format_code))).collect();
        let mut has_blank = false;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(failed)? {
            let text = match (cell.get_value().clone().into(), formats.get(style)) {
                (Data::Float(value), Some(Some(format))) => format.show(value),
                (value, _) => text_of(&value),
            };
            has_blank |= *cell.get_value() == DataRef::Empty;
            book.add(cell.get_position(), text)?;
        }
        drop(cells);
        if has_blank {
            // A program that only writes workbooks leaves its formulas for Excel to work out.
            let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(failed)?;
            while let Some(cell) = cells.next_cell_with_formula().map_err(failed)? {
                if let (DataRef::Empty, Some(formula)) = (&cell.value, &cell.formula) {
                    book.add(cell.pos, format!("(formula with no saved value: ={formula})"))?;
                }
            }
        }
        let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(failed)?;
        book.end_sheet(&sheet, &merged.iter().map(|area| (area.start, area.end)).collect())?;
    }
    Ok(Document { tables: Vec::new(), ..book.structure.write() })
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
    for sheet in sheets(&workbook) {
        for (row, column, value) in
            workbook.worksheet_range(&sheet.name).map_err(|error| broken(name, error))?.used_cells()
        {
            book.add((row as u32, column as u32), text_of(value))?;
        }
        book.end_sheet(&sheet, &Merged::new())?;
    }
    Ok(Document { tables: Vec::new(), ..book.structure.write() })
}

fn sheets<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Vec<Sheet> {
    workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

/// This gives the last row and column of each merged area, by its first.
type Merged = BTreeMap<(u32, u32), (u32, u32)>;

struct Book<'a> {
    name: &'a str,
    structure: Structure,
    /// The filled cells of the sheet being read, by row and column.
    cells: Vec<((u32, u32), String)>,
    bytes: usize,
}

impl<'a> Book<'a> {
    fn named(name: &'a str) -> Self {
        Self { name, structure: Structure::default(), cells: Vec::new(), bytes: 0 }
    }

    fn add(&mut self, position: (u32, u32), text: String) -> Result<()> {
        self.count(text.len())?;
        if !text.trim().is_empty() {
            self.cells.push((position, text));
        }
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

    /// Rows and columns that are empty throughout are left out.
    fn end_sheet(&mut self, sheet: &Sheet, merged: &Merged) -> Result<()> {
        let mut cells = std::mem::take(&mut self.cells);
        if cells.is_empty() {
            return Ok(());
        }
        cells.sort_by_key(|(position, _)| *position);
        let rows = Vec::from_iter(cells.iter().map(|((row, _), _)| *row).collect::<BTreeSet<_>>());
        let columns = Vec::from_iter(cells.iter().map(|((_, column), _)| *column).collect::<BTreeSet<_>>());
        let count = |all: &[u32], first: u32, last: u32| {
            all.partition_point(|at| *at <= last.max(first)) - all.partition_point(|at| *at < first)
        };
        let mut placed = Placed::default();
        for filled in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
            placed.begin_row();
            for ((row, column), text) in filled {
                let (last_row, last_column) = merged.get(&(*row, *column)).copied().unwrap_or((*row, *column));
                let (row_span, column_span) = (count(&rows, *row, last_row), count(&columns, *column, last_column));
                let added = placed.put(
                    columns.partition_point(|other| other < column),
                    Cell { row_span, column_span, ..Cell::new(text) },
                );
                self.count(added * " | ".len())?;
            }
        }
        self.structure.begin(Place::Sheet { name: sheet.name.clone() });
        let hidden = if sheet.visible == SheetVisible::Visible { "" } else { " (a hidden sheet)" };
        self.structure.paragraph(&format!("{}{hidden}", sheet.name));
        let mut rows = placed.into_grid().rows;
        // A title above the header is no part of the table.
        let titles = rows.iter().take_while(|row| columns.len() > 1 && row.len() == 1 && row[0].row_span == 1).count();
        for title in rows.drain(..titles) {
            self.structure.paragraph(&title[0].text);
        }
        self.structure.table(Grid { rows });
        Ok(())
    }
}

fn text_of(value: &Data) -> String {
    match value {
        Data::Float(value) => number(*value),
        Data::DateTime(moment) => date(moment),
        Data::DateTimeIso(moment) => moment.trim_end_matches("T00:00:00").replace('T', " "),
        other => other.to_string(),
    }
}
