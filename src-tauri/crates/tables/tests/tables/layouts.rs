//! What surrounds the rows: headings, Markdown and totals.

use footnote_protocol::table::{ColumnKind, TableNote};
use serde_json::json;

use crate::{Session, names};

#[test]
fn a_header_of_two_rows_is_joined() {
    let session = Session::new();
    for (heading, expected) in [
        ("Region,Sales,,Costs,\n,Q1,Q2,Q1,Q2", ["Region", "Sales Q1", "Sales Q2", "Costs Q1", "Costs Q2"]),
        (
            "地区,收入,收入,支出,支出\n地区,2023,2024,2023,2024",
            ["地区", "收入 2023", "收入 2024", "支出 2023", "支出 2024"],
        ),
        (
            "Report\n\n,2023,,2024,\ntown,men,women,men,women",
            ["town", "2023 men", "2023 women", "2024 men", "2024 women"],
        ),
        ("Place,,,Weight,\ntown,x,y,net,gross", ["Place town", "Place x", "Place y", "Weight net", "Weight gross"]),
    ] {
        let table = session.csv(&format!("{heading}\nOslo,1,2,3,4\nRome,5,6,7,8\n"));
        assert_eq!(names(&table), expected);
        assert_eq!(session.rows(&table), json!([["Oslo", 1, 2, 3, 4], ["Rome", 5, 6, 7, 8]]), "{heading}");
        assert_eq!(table.notes.last(), Some(&TableNote::TwoRowHeader));
    }
}

#[test]
fn a_row_of_units_gives_the_columns_theirs() {
    let session = Session::new();
    for (row, units) in [
        (",-,$", [None, None, Some("$")]),
        ("yyyy-mm-dd,°C,furlongs", [None, Some("°C"), Some("furlongs")]),
        ("单位,（箱）,[bales]", [None, Some("箱"), Some("bales")]),
    ] {
        let table = session.csv(&format!("day,a,b\n{row}\n2024-03-05,1,2\n2024-03-06,3,4\n"));
        assert_eq!(table.columns.iter().map(|column| column.unit.as_deref()).collect::<Vec<_>>(), units);
        assert_eq!(session.rows(&table), json!([["2024-03-05", 1, 2], ["2024-03-06", 3, 4]]));
        assert!(matches!(table.notes[..], [TableNote::UnitsRow { .. }]), "{row}");
    }
}

#[test]
fn an_odd_first_row_is_still_a_row() {
    let session = Session::new();
    for first in ["Ann,absent,absent", "Ann,m,kg", ",pending,", "Ann,(left),3", ",-,-"] {
        let table = session.csv(&format!("name,a,b\n{first}\nBo,1,2\nCy,3,4\n"));
        assert_eq!((names(&table), table.row_count), (vec!["name", "a", "b"], 3), "{first}");
    }
}

#[test]
fn markdown_is_taken_off() {
    let session = Session::new();
    for (text, around) in [
        ("```csv\nname,n\na|b,1\nc,2\n```\n", None),
        ("Sure, here it is:\r\n~~~\r\nname;n\r\na|b;1\r\nc;2\r\n~~~\r\nMore?", Some("Sure, here it is: More?")),
        ("| name | n |\n|:-----|--:|\n| a\\|b | 1 |\n| **c** | 2 |\n", None),
        ("```\nname | n\n--- | ---\na\\|b | 1\nc | 2\n\nFrom the ledger\n```", Some("From the ledger")),
    ] {
        let table = session.csv(text);
        assert_eq!((names(&table), session.rows(&table)), (vec!["name", "n"], json!([["a|b", 1], ["c", 2]])), "{text}");
        assert_eq!(table.notes, Vec::from_iter(around.map(|text| TableNote::TextAround { text: text.into() })));
    }
    for cell in ["see:\n```\nx\n```", "see\na|b\n--|--\n1|2"] {
        assert_eq!(session.rows(&session.csv(&format!("text,n\n\"{cell}\",1\n"))), json!([[cell, 1]]));
    }
}

#[test]
fn a_total_that_cannot_be_data_is_left_out_and_quoted() {
    let session = Session::new();
    for (text, first_kind, quoted) in [
        ("year,n\n2023,1\n2024,2\nTotal,9\n", ColumnKind::Integer, "Total | 9"),
        ("序号,n\n合计,3\n1,1\n2,2\n", ColumnKind::Integer, "合计 | 3"),
        ("day,n\n2024-03-05,1\nSubtotal:,1\n2024-03-06,2\n", ColumnKind::Date, "Subtotal: | 1"),
        ("town,n,mean\nOslo,1,4\nRome,2,6\nTOTAL,3,5\n", ColumnKind::Text, "TOTAL | 3 | 5"),
    ] {
        let table = session.csv(text);
        assert_eq!(table.notes, [TableNote::TotalsLeftOut { count: 1, text: quoted.into() }]);
        assert_eq!(table.columns[0].kind, first_kind);
        assert_eq!(session.answer("SELECT count(*), sum(n) FROM t"), json!([[2, 3]]), "{text}");
    }
}

#[test]
fn a_total_that_may_be_data_is_kept_and_noted() {
    let session = Session::new();
    for (text, rows) in
        [("firm,n\nShell,1\nBP,2\nTotal,4\n", 3), ("sex,n\nMen,1\nWomen,2\nTotal,3\nMen,4\nWomen,5\nTotal,9\n", 6)]
    {
        let table = session.csv(text);
        assert_eq!((table.row_count, table.notes), (rows, vec![TableNote::TotalRow { label: "Total".into() }]));
    }
}
