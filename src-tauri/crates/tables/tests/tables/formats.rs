use std::io::{Cursor, Write};

use footnote_protocol::table::{ColumnKind, Reading, TableFormat, TableNote};
use footnote_tables::Data;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;

use crate::{Session, names};

#[test]
fn json_in_its_usual_shapes() {
    let session = Session::new();
    for text in [
        r#"[{"a": "x", "b": 1.234}, {"b": NaN, "a": "y"}]"#,
        "{\"a\": \"x\", \"b\": 1.234}\n\n{\"a\": \"y\"}\n",
        r#"{"page": 1, "result": {"items": [{"a": "x", "b": 1.234}, {"a": "y", "b": null}]}}"#,
        r#"{"a": ["x", "y"], "b": [1.234, null]}"#,
        r#"{"a": {"0": "x", "1": "y"}, "b": {"0": 1.234, "1": null}}"#,
        r#"{"columns": ["a", "b"], "data": [["x", 1.234], ["y", null]]}"#,
        r#"[["a", "b"], ["x", 1.234], ["y", null]]"#,
    ] {
        let table = session.load(Data::Json(text)).unwrap();
        let expected = (vec!["a", "b"], json!([["x", 1.234], ["y", null]]), 0);
        assert_eq!((names(&table), session.rows(&table), table.notes.len()), expected, "{text}");
    }
    let nested = r#"[{"id": 123456789012345678901, "at": {"city": "a \"1\\"}, "at.city": "b", "tags": [1, 2]}]"#;
    let table = session.load(Data::Json(nested)).unwrap();
    assert_eq!(names(&table), ["id", "at.city", "at.city_2", "tags"]);
    assert_eq!(session.rows(&table), json!([["123456789012345678901", "a \"1\\", "b", "[1,2]"]]));
    let keyed = session.load(Data::Json(r#"{"x": {"n": 1}, "y": {"n": 2}}"#)).unwrap();
    assert_eq!((names(&keyed), session.rows(&keyed)), (vec!["key", "n"], json!([["x", 1], ["y", 2]])));
    assert_eq!(session.load(Data::Json(&"[".repeat(100_000))).unwrap_err().code(), "table_unreadable");
}

#[test]
fn a_workbook_gives_a_table_for_each_sheet_that_has_one() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Q1").unwrap();
    let format = |code| Format::new().set_num_format(code);
    sheet.write(0, 0, "Sales").unwrap().write_row(2, 1, ["day", "share", "price"]).unwrap();
    sheet.write_with_format(3, 1, ExcelDateTime::from_ymd(2024, 3, 5).unwrap(), &format("d/m/yy")).unwrap();
    sheet.write_with_format(3, 2, 0.07, &format("0%")).unwrap();
    sheet.write_with_format(3, 3, 1.234, &format("0.00 [$€-407]")).unwrap();
    workbook.add_worksheet();
    let far = workbook.add_worksheet().set_name("远").unwrap();
    far.write_column(0, 0, ["a", "x"]).unwrap().write(1_048_575, 16_383, "stray").unwrap();

    let (session, bytes) = (Session::new(), workbook.save_to_buffer().unwrap());
    let tables = session.tables.load("book.xlsx", "book", crate::workbook(&bytes), Reading::default()).unwrap();
    assert_eq!(tables.iter().map(|table| &table.name).collect::<Vec<_>>(), ["book_Q1", "book_远"]);
    assert_eq!(session.rows(&tables[0]), json!([["2024-03-05", 7, 1.234]]));
    let units: Vec<_> = tables[0].columns.iter().map(|column| column.unit.as_deref()).collect();
    assert_eq!(units, [None, Some("%"), Some("€")]);
    assert_eq!(session.rows(&tables[1]), json!([["x", null], [null, "stray"]]));
}

pub fn ods(rows: &str) -> Vec<u8> {
    let content =
        format!(r#"<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>"#);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_ods_file_is_read_unless_it_says_that_it_is_too_large() {
    let row = |repeats: u32, cell: &str| {
        let cell = format!("<table:table-cell {cell}/>");
        format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cell}</table:table-row>"#)
    };
    let header = row(1, r#"office:value-type="string" office:string-value="n""#);
    let number = r#"office:value-type="float" office:value="1.5""#;
    let margin = row(1_000_000, r#"table:number-columns-repeated="16384""#);
    let session = Session::new();
    let table = session.load(crate::workbook(&ods(&format!("{header}{}{margin}", row(2, number))))).unwrap();
    assert_eq!(session.rows(&table), json!([[1.5], [1.5]]));

    let mut bomb = ods(&header);
    let entry = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    assert_eq!(footnote_tables::Workbook::read("t", &bomb).err().unwrap().code(), "too_large");
}

/// Both were saved by LibreOffice. The first sheet has the same places as the second, without formats.
#[test]
fn percent_and_currency_formats_are_read_in_xls_and_ods() {
    for bytes in [&include_bytes!("files/formats.xls")[..], include_bytes!("files/formats.ods")] {
        let session = Session::new();
        let tables = session.tables.load("book", "book", crate::workbook(bytes), Reading::default()).unwrap();
        assert_eq!(session.rows(&tables[0]), json!([[1, 2, 3, 4], [5, 6, 7, 8]]));
        assert_eq!(session.rows(&tables[1]), json!([["2024-03-05", 7, 7.0, 1.234], ["2024-03-06", 15, 12.5, 20.0]]));
        let units: Vec<_> = tables[1].columns.iter().map(|column| column.unit.as_deref()).collect();
        assert_eq!(units, [None, Some("%"), Some("%"), Some("€")]);
    }
}

#[test]
fn a_sqlite_files_tables_and_views_are_copied() {
    let session = Session::new();
    let path = session.folder.path().join("shop.db");
    let schema = "CREATE TABLE \"order\" (id INTEGER PRIMARY KEY AUTOINCREMENT, at, photo);
                  INSERT INTO \"order\" VALUES (1, '2024-03-05 10:00:00', x'00ff');
                  CREATE VIEW ids AS SELECT id FROM \"order\"; CREATE VIEW broken AS SELECT their_function(1)";
    rusqlite::Connection::open(&path).unwrap().execute_batch(schema).unwrap();
    let before = std::fs::read(&path).unwrap();
    let tables = session.tables.load("shop", "shop.db", Data::Sqlite(&path), Reading::default()).unwrap();
    assert_eq!(tables.iter().map(|table| &table.name).collect::<Vec<_>>(), ["order_table", "ids"]);
    assert_eq!(session.rows(&tables[0]), json!([[1, "2024-03-05T10:00:00", "00ff"]]));
    let skipped = TableNote::ViewSkipped { view: "broken".into(), detail: "no such function: their_function".into() };
    assert_eq!(tables[0].notes, [skipped]);
    assert_eq!(std::fs::read(&path).unwrap(), before);
    std::fs::write(&path, "not a database at all").unwrap();
    assert_eq!(session.load(Data::Sqlite(&path)).unwrap_err().code(), "table_unreadable");
}

#[test]
fn saved_files_keep_formulas_as_text() {
    let session = Session::new();
    let table = session.csv("=name,day,change\n=1+1,2024-03-05,-0.30000000000000004\n@x,,5\n");
    let saved = |format| {
        let mut bytes = Vec::new();
        session.tables.write("t", format, &mut bytes).unwrap();
        bytes
    };
    let csv = "\u{feff}'=name,day,change\r\n'=1+1,2024-03-05,-0.30000000000000004\r\n'@x,,5.0\r\n";
    assert_eq!(String::from_utf8(saved(TableFormat::Csv)).unwrap(), csv);
    let mut plain = Vec::new();
    session.tables.write_plain_csv("t", &mut plain).unwrap();
    assert_eq!(plain, b"=name,day,change\n=1+1,2024-03-05,-0.30000000000000004\n@x,,5.0\n");

    let (rows, xlsx) = (session.rows(&table), saved(TableFormat::Xlsx));
    let mut workbook: calamine::Xlsx<_> = calamine::Reader::new(Cursor::new(&xlsx)).unwrap();
    let sheet = calamine::Reader::worksheet_range(&mut workbook, "t").unwrap();
    assert!(matches!(sheet[(1, 1)], calamine::Data::DateTime(_)));
    let again = session.load(crate::workbook(&xlsx)).unwrap();
    assert_eq!((again.columns[1].kind, session.rows(&again)), (ColumnKind::Date, rows));
}
