//! Merged labels, and several tables on one sheet.

use footnote_protocol::table::{Reading, TableNote};
use footnote_tables::Data;
use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value, json};

use crate::{Session, formats, names};

/// `merged` holds the first row, the first column, the last row and the last column of each area.
fn xlsx(csv: &str, merged: &[(u32, u16, u32, u16)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for &(top, left, bottom, right) in merged {
        sheet.merge_range(top, left, bottom, right, "", &Format::new()).unwrap();
    }
    for (row, line) in (0..).zip(csv.lines()) {
        for (column, cell) in (0..).zip(line.split(',')).filter(|(_, cell)| !cell.is_empty()) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    workbook.save_to_buffer().unwrap()
}

/// Each table as its header and its rows.
fn tables(data: Data<'_>) -> Value {
    let session = Session::new();
    let tables = session.tables.load("book", "book", data, Reading::default()).unwrap();
    tables.iter().map(|table| json!([names(table), session.rows(table)])).collect()
}

#[test]
fn a_merged_label_is_on_each_row_and_a_merged_amount_on_one() {
    let book = xlsx(
        "Sales\n\nRegion,Year,Sold,,Budget\n,,Q1,Q2,\nEast,2023,1,2,50\n,,3,4,\nWest,2024,5,6,70\n,,7,8,80",
        &[
            (0, 0, 1, 4),
            (2, 0, 3, 0),
            (2, 1, 3, 1),
            (2, 2, 2, 3),
            (2, 4, 3, 4),
            (4, 0, 5, 0),
            (4, 1, 5, 1),
            (4, 4, 5, 4),
        ],
    );
    let rows =
        json!([["East", 2023, 1, 2, 50], ["East", 2023, 3, 4, null], ["West", 2024, 5, 6, 70], [null, null, 7, 8, 80]]);
    assert_eq!(tables(crate::workbook(&book)), json!([[["Region", "Year", "Sold Q1", "Sold Q2", "Budget"], rows]]));

    let book =
        xlsx("Hours this week,Order ID,Shipping,n\n500,1001,2000,1\n,,,2", &[(1, 0, 2, 0), (1, 1, 2, 1), (1, 2, 2, 2)]);
    assert_eq!(tables(crate::workbook(&book))[0][1], json!([[500, 1001, 2000, 1], [null, 1001, null, 2]]));

    let text =
        |text, more| format!(r#"<table:table-cell office:value-type="string" office:string-value="{text}" {more}/>"#);
    let rows = [
        text("town", "") + &text("n", ""),
        text("Oslo", r#"table:number-rows-spanned="2""#) + &text("1", ""),
        format!("<table:covered-table-cell/>{}", text("2", "")),
    ];
    let book = formats::ods(&rows.map(|cells| format!("<table:table-row>{cells}</table:table-row>")).concat());
    assert_eq!(tables(crate::workbook(&book)), json!([[["town", "n"], [["Oslo", 1], ["Oslo", 2]]]]));
}

#[test]
fn two_tables_on_a_sheet_are_two() {
    let towns = json!([["town", "sold"], [["Oslo", 1], ["Rome", 2]]]);
    for (csv, second) in [
        ("town,sold\nOslo,1\nRome,2\n,\nitem,price\ntea,3", json!([["item", "price"], [["tea", 3]]])),
        (
            "Sales\ntown,sold\nOslo,1\nRome,2\n\n\nStock\n\nitem,a,b\ntea,3,4",
            json!([["item", "a", "b"], [["tea", 3, 4]]]),
        ),
        ("town,sold\nOslo,1\nRome,2\n\nname,role\nAnn,cook", json!([["name", "role"], [["Ann", "cook"]]])),
        ("town,sold\nOslo,1\nRome,2\n\ntown,2023,2024\nOslo,3,4", json!([["town", "2023", "2024"], [["Oslo", 3, 4]]])),
        ("Spring\ntown,sold\nOslo,1\nRome,2\n\nAutumn\ntown,sold\nOslo,3", json!([["town", "sold"], [["Oslo", 3]]])),
        ("town,sold\nOslo,1\nRome,2\n\nstaff,2010,2015\nall,3,4", json!([["staff", "2010", "2015"], [["all", 3, 4]]])),
        ("town,sold\nOslo,1\nRome,2\n\nshop,2024-03-01\nMill,3", json!([["shop", "2024-03-01"], [["Mill", 3]]])),
        ("town,sold,,item,price\nOslo,1,,tea,3\nRome,2,,,", json!([["item", "price"], [["tea", 3]]])),
    ] {
        assert_eq!(tables(crate::workbook(&xlsx(csv, &[]))), json!([towns, second]), "{csv}");
        assert_eq!(tables(Data::Delimited(csv)), json!([towns, second]), "{csv}");
    }
    let (session, book) = (Session::new(), xlsx("town,sold\nOslo,1\n\nitem,price\ntea,3", &[]));
    let load = || session.tables.load("book", "book", crate::workbook(&book), Reading::default()).unwrap();
    let second = load().remove(1);
    assert_eq!(
        (&*second.name, &second.notes),
        ("book_2", &vec![TableNote::OneOfSeveral { first_line: 4, last_line: 5 }])
    );
    assert_eq!(load()[1], second);
}

#[test]
fn a_blank_row_or_column_within_a_table_does_not_part_it() {
    for (csv, rows) in [
        ("town,sold\nOslo,1\n\nRome,2\n\nBern,TBD\nRiga,4", 4),
        ("town,sold\nOslo,1\nRome,2\n\nOslo,ask Ann\nRiga,4", 4),
        ("Name,May,June\nAnn,1,2\n\nBo,on leave,left\nCy,3,4", 3),
        ("name,a,b\nAnn,1900,2400\n\nBo,2000,2001\nCy,3,4", 3),
        ("town,sold\nOslo,10\nRome,30\n\nAverage,20\nMax,30", 2),
        ("rating,n\nGood,10\nPoor,30\nAverage,20", 3),
        ("town,sold\nOslo,1\n\ntown,sold\nRome,2", 2),
        ("name,town,role\nAnn,Oslo,cook\n\nBo,Rome,clerk\nCy,Bern,nurse", 3),
        ("town,sold,,spent,left\nOslo,1,,2,3\nRome,4,,5,6", 2),
        ("Author,Ann\nTeam,Sales\n\ntown,sold,left\nOslo,1,2\nRome,3,4", 2),
    ] {
        let found = tables(crate::workbook(&xlsx(csv, &[])));
        let counts: Vec<_> = found.as_array().unwrap().iter().map(|table| table[1].as_array().unwrap().len()).collect();
        assert_eq!(counts, [rows], "{csv}: {found}");
    }
}

#[test]
fn a_code_keeps_the_zeros_that_its_format_shows() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Zip", "Sacks"]).unwrap();
    for (row, zip) in [(1, 2134), (2, 90210)] {
        sheet
            .write_with_format(row, 0, zip, &Format::new().set_num_format("00000"))
            .unwrap()
            .write(row, 1, row)
            .unwrap();
    }
    let book = footnote_tables::Workbook::read("book", &workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(tables(Data::Workbook(book))[0][1], json!([["02134", 1], ["90210", 2]]));
}
