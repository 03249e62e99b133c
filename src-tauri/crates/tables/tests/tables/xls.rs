//! Workbooks in Excel's old format, written record by record.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::Session;

fn record(kind: u16, body: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes(), &(body.len() as u16).to_le_bytes(), body].concat()
}

/// The opening, a sheet or a chart.
fn part(kind: u8, records: &[u8]) -> Vec<u8> {
    [record(0x0809, &[&[0, 6, kind, 0][..], &[0; 12]].concat()), records.into(), record(10, &[])].concat()
}

fn cell(kind: u16, row: u16, column: u16, value: &[u8]) -> Vec<u8> {
    record(kind, &[&row.to_le_bytes()[..], &column.to_le_bytes(), &[0, 0], value].concat())
}

fn number(row: u16, column: u16) -> Vec<u8> {
    cell(0x0203, row, column, &1.5_f64.to_le_bytes())
}

fn shared_string(row: u16, index: u32) -> Vec<u8> {
    cell(0x00fd, row, 0, &index.to_le_bytes())
}

/// Its one sheet is listed that many `times`.
fn xls(opening: &[u8], times: usize, sheet: &[u8]) -> Vec<u8> {
    let listing = |offset: usize| record(0x0085, &[&(offset as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'S']].concat());
    let opening = |offset| part(5, &[opening, &listing(offset).repeat(times)].concat());
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let stream = [opening(opening(0).len()), part(16, sheet)].concat();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}

/// "name", then "mill水" with a run of formatting, split across three records, then 60,000 letters.
fn strings() -> Vec<u8> {
    [
        record(0x00fc, b"\0\0\0\0\0\0\0\0\x04\0\0name\x05\0\x08\x01\0mill"),
        record(0x003c, b"\x01\x34\x6c\0\0"),
        record(0x003c, &[&b"\0\0\x60\xea\0"[..], &[b'a'; 60_000]].concat()),
    ]
    .concat()
}

#[test]
fn shared_strings_and_the_saved_values_of_formulas_are_read() {
    let formula = [&2.5_f64.to_le_bytes()[..], &[0; 6], b"\x03\0\x1e\x07\0"].concat();
    let sheet = [shared_string(0, 0), shared_string(1, 1), number(1, 1), shared_string(2, 1), cell(6, 2, 1, &formula)];
    let session = Session::new();
    let table = session.load(crate::workbook(&xls(&strings(), 1, &sheet.concat()))).unwrap();
    assert_eq!(session.rows(&table), json!([["mill水", 1.5], ["mill水", 2.5]]));
}

#[test]
fn a_merged_label_is_on_each_row() {
    let merged = record(0x00e5, &[1, 0, 1, 0, 2, 0, 0, 0, 0, 0]);
    let sheet = [shared_string(0, 0), shared_string(1, 1), number(1, 1), number(2, 1), number(3, 1), merged];
    let session = Session::new();
    let table = session.load(crate::workbook(&xls(&strings(), 1, &sheet.concat()))).unwrap();
    assert_eq!(session.rows(&table), json!([["mill水", 1.5], ["mill水", 1.5], [null, 1.5]]));
}
