use footnote_protocol::table::{ColumnKind, Ground, Reading, TableNote};
use footnote_tables::Data;
use serde_json::{Value, json};

use crate::{Session, names};

#[test]
fn a_messy_file_gives_the_table_of_the_clean_one() {
    let session = Session::new();
    let clean = session.csv("city,day,sales\n上海,2024-03-25,1234.5\nKöln,2024-03-05,\nOslo,2024-04-01,-7\n");
    let rows = json!([["上海", "2024-03-25", 1234.5], ["Köln", "2024-03-05", null], ["Oslo", "2024-04-01", -7.0]]);
    assert_eq!((session.rows(&clean), &clean.notes), (rows.clone(), &Vec::new()));
    for messy in [
        "\u{feff}city;day;sales\r\n上海;25.03.2024;1.234,5\r\nKöln;05.03.2024;N/A\r\nOslo;01.04.2024;-7\r\n",
        "sep=|\ncity|day|sales\n上海|2024年3月25日|１２３４.５\nKöln|2024年3月5日|—\nOslo|2024年4月1日|−7",
        "city\tday\tsales\r上海\t3/25/24\t1,234.50\rKöln\t3/5/24\t\rOslo\t4/1/24\t(7)\r",
        "Sales, by city\n\ncity,day,sales\n上海,25-Mar-24,1 234.5\n,,\nKöln,5-Mar-24,NA\n\nOslo,1-Apr-24,-7\n\n",
        "Report,,\nExported:,2024-05-01,\ncity,day,sales\n上海,2024/3/25,1234.5\nKöln,2024/3/5,\nOslo,2024/4/1,-7",
        "city,day,sales\n上海\0\0,2024-03-25,1234.5\nKöln\0,2024-03-05,\nOslo,2024-04-01,-7\0",
        " city , day , sales ,\n上海, \"March 25, 2024\", \"1,234.5\",\nKöln, \"Mar 5th, 2024\", ,\nOslo, 1 April 2024, -7,",
        ",city,day,sales\n,上海,2024-03-25 00:00,1.2345E+03\n,city,day,sales\n,Köln,2024-03-05,\n,Oslo,2024-04-01,-7",
    ] {
        let table = session.csv(messy);
        assert_eq!((&table.columns, session.rows(&table)), (&clean.columns, rows.clone()), "{messy}");
    }
}

#[test]
fn codes_stay_as_written_where_the_header_or_the_cells_show_them() {
    let session = Session::new();
    for (header, cells, expected) in [
        ("App version", ["1.1", "1.10"], json!([["1.1"], ["1.10"]])),
        ("科目代码", ["6601.10", "6601.2"], json!([["6601.10"], ["6601.2"]])),
        ("step", ["1.9", "1.10"], json!([["1.9"], ["1.10"]])),
        ("part", ["3E10", "4512"], json!([["3E10"], ["4512"]])),
        ("price", ["1.5", "1.50"], json!([[1.5], [1.5]])),
        ("AppVersion", ["1.1", "1.10"], json!([["1.1"], ["1.10"]])),
        ("month", ["2024.1", "2024.10"], json!([["2024.1"], ["2024.10"]])),
        ("unit price", ["1.9", "1.10"], json!([[1.9], [1.1]])),
        ("count", ["3E10", "2.5E9"], json!([[3e10], [2.5e9]])),
        ("cost per release", ["1.5", "2.50"], json!([[1.5], [2.5]])),
        ("id", ["10.0", "12.0"], json!([[10.0], [12.0]])),
        ("mass", ["3E+10", "2e3"], json!([[3e10], [2e3]])),
    ] {
        assert_eq!(session.rows(&session.csv(&format!("{header}\n{}", cells.join("\n")))), expected, "{header}");
    }
}

#[test]
fn columns_get_their_types_and_units() {
    let session = Session::new();
    for (cells, unit, expected) in [
        ("$1,200.50|-$3|($4.00)", Some("$"), json!([1200.5, -3.0, -4.0])),
        ("15%|2.5 %|0", Some("%"), json!([15.0, 2.5, 0.0])),
        ("1.200,50 €|3 €", Some("€"), json!([1200.5, 3.0])),
        ("￥12|3", Some("¥"), json!([12, 3])),
        ("12,34,567|1'000", None, json!([1234567, 1000])),
        ("0.1|-2.6751|1234567890.1234|0.30000000000000004", None, json!([0.1, -2.6751, 1234567890.1234, 0.1 + 0.2])),
        ("12 kg|1,200.5kg|-3 KG|7", Some("kg"), json!([12.0, 1200.5, -3.0, 7.0])),
        ("1 day|3 days", Some("days"), json!([1, 3])),
        ("21.5 °C|-3°C", Some("°C"), json!([21.5, -3.0])),
        ("12公斤|3 公斤", Some("公斤"), json!([12, 3])),
        ("80 m2|95 m2", Some("m2"), json!([80, 95])),
        ("2 crates|1 crate", Some("crates"), json!([2, 1])),
        ("$1.2M|$900K|$3 billion|$15", Some("$"), json!([1_200_000, 900_000, 3_000_000_000_u64, 15])),
        ("1.1万|8000|2亿", None, json!([11_000, 8000, 200_000_000])),
        ("1 kg|2 kg|3 kg|500 g", None, json!(["1 kg", "2 kg", "3 kg", "500 g"])),
        ("1.5M|900K|12|2B", None, json!([1.5e6, 9e5, 12.0, 2e9])),
        ("300K|310K", Some("K"), json!([300, 310])),
        ("5m|3m|900k", None, json!(["5m", "3m", "900k"])),
        ("1,200|1,500|900|12,50", None, json!(["1,200", "1,500", "900", "12,50"])),
        ("1980s|1990s", None, json!(["1980s", "1990s"])),
        ("1A|2B|3B|4B", None, json!(["1A", "2B", "3B", "4B"])),
        ("5 MW|6 mW", None, json!(["5 MW", "6 mW"])),
        ("4G|5G", None, json!(["4G", "5G"])),
        ("3月|4月", None, json!(["3月", "4月"])),
        ("1st|2nd", None, json!(["1st", "2nd"])),
        ("1001|1002|1003|A1004", None, json!(["1001", "1002", "1003", "A1004"])),
        ("10001|10002|10003|02134", None, json!(["10001", "10002", "10003", "02134"])),
        ("$5|€5", None, json!(["$5", "€5"])),
        ("0.2|15%", None, json!(["0.2", "15%"])),
        ("123|007", None, json!(["123", "007"])),
        ("110101199003074518|1", None, json!(["110101199003074518", "1"])),
        ("+8613800138000", None, json!(["+8613800138000"])),
        ("NA|DE|N/A", None, json!(["NA", "DE", null])),
        ("1.2.10|1.3.11", None, json!(["1.2.10", "1.3.11"])),
        ("2024-02-30|2024-02-28", None, json!(["2024-02-30", "2024-02-28"])),
        ("3/25/2024 1:05 PM|3/26/2024", None, json!(["2024-03-25T13:05:00", "2024-03-26T00:00:00"])),
        ("2024-03-05T01:02:03.5+0800", None, json!(["2024-03-05T01:02:03.5+08:00"])),
    ] {
        let lines: String = cells.split('|').map(|cell| format!("x\t{cell}\n")).collect();
        let table = session.csv(&format!("key\tvalue\n{lines}"));
        let values: Value = session.rows(&table).as_array().unwrap().iter().map(|row| row[1].clone()).collect();
        assert_eq!((table.columns[1].unit.as_deref(), values), (unit, expected), "{cells}");
    }
    assert_eq!(session.rows(&session.csv("date,sales to date\n45356,45356")), json!([["2024-03-05", 45356]]));
}

#[test]
fn a_header_says_how_its_cells_are_meant() {
    let session = Session::new();
    for (text, expected) in [
        ("金额(万元)|120|1.5亿", json!([["120"], ["1.5亿"]])),
        ("Revenue ($M)|120|1.5 billion", json!([["120"], ["1.5 billion"]])),
        ("weight (kg)|12|500 g", json!([["12"], ["500 g"]])),
        ("weight (kg)|12|5 kg", json!([[12], [5]])),
        ("金额(万元)|120|5000元", json!([["120"], ["5000元"]])),
        ("price/unit|$4|$5", json!([[4], [5]])),
        ("plan|401k|401k", json!([["401k"], ["401k"]])),
        ("age group|20s|30s", json!([["20s"], ["30s"]])),
        ("order_date|20240105|20240306", json!([["2024-01-05"], ["2024-03-06"]])),
        ("dob|3/15/55|3/15/05", json!([["1955-03-15"], ["2005-03-15"]])),
    ] {
        assert_eq!(session.rows(&session.csv(&text.replace('|', "\n"))), expected, "{text}");
    }
}

#[test]
fn headers_are_found_and_completed() {
    let session = Session::new();
    for (text, expected, rows) in [
        ("a,A,,a_2\n1,2,3,4", &["a", "A_3", "column_3", "a_2"][..], 1),
        ("x,1\ny,2", &["column_1", "column_2"], 2),
        (",value\nx,1\ny,2", &["column_1", "value"], 2),
        ("country,2022,2023\nChad,5,6\nPeru,7,8", &["country", "2022", "2023"], 2),
        ("runner,5 km,10 km\nAnn,21,44\nBo,25,52", &["runner", "5 km", "10 km"], 2),
        ("price\n1,5\n2,25", &["price"], 2),
        ("remark\nfine\nlate, again\ngood", &["remark"], 3),
        ("name,city\nAnn,Oslo\nBo,Rome,extra", &["name", "city", "column_3"], 2),
        ("Staff\nname,city\nAnn,Oslo\nBo,Rome", &["name", "city"], 2),
        ("rowid,_rowid_\n5,6", &["rowid", "_rowid__2"], 1),
        ("a,b\n\"two\nlines\",5\" pipe\n", &["a", "b"], 1),
    ] {
        let table = session.csv(text);
        assert_eq!((names(&table).as_slice(), table.row_count), (expected, rows), "{text}");
    }
}

#[test]
fn ambiguity_is_noted_and_the_users_choice_obeyed() {
    let session = Session::new();
    let text = "when\tsize\n01/02/2024\t1,234\n";
    let (day, size) = (|| ("when".to_owned(), "01/02/2024".to_owned()), || ("size".to_owned(), "1,234".to_owned()));
    let table = session.csv(text);
    assert_eq!(session.rows(&table), json!([["2024-01-02", 1234]]));
    let why = Ground::Usual;
    let notes = [
        TableNote::MonthFirst { column: day().0, example: day().1, why },
        TableNote::DecimalPoint { column: size().0, example: size().1, why },
    ];
    assert_eq!(table.notes, notes);

    let reading = Reading { day_first: Some(true), decimal_comma: Some(true), separator: None };
    let table = session.tables.load("t", "t", Data::Delimited(text), reading).unwrap().remove(0);
    assert_eq!(session.rows(&table), json!([["2024-02-01", 1.234]]));
    assert_eq!(table.notes[0], TableNote::DayFirst { column: day().0, example: day().1, why: Ground::Chosen });
    assert_eq!(session.tables.reading("t").unwrap(), reading);

    let note = |text| session.csv(text).notes.remove(0);
    assert!(matches!(note("a,b\n01/02/2024,25/02/2024"), TableNote::DayFirst { why: Ground::RestOfFile, .. }));
    assert!(matches!(note("a\n11/01/2024\n02/02/2024\n03/02/2024"), TableNote::DayFirst { why: Ground::Regular, .. }));
    assert!(matches!(note("a,b;c\nx,y;z"), TableNote::Separator { why: Ground::Usual, .. }));
}

#[test]
fn odd_rows_are_kept_and_noted() {
    let table = Session::new().csv("a,b\r\nx,1\r\n\r\ny\r\nz,2,3\r\nTotal,7\r\n");
    let notes = [TableNote::UnevenRows { count: 2, first_line: 4 }, TableNote::TotalRow { label: "Total".into() }];
    assert_eq!((table.row_count, table.notes), (4, notes.into()));
}

#[test]
fn lines_are_counted_across_quoted_cells() {
    for end in ["\n", "\r\n"] {
        let text = "```\na,b\n\nx,1\n\"y\nz\",2\n\nshort\nw,3\n```".replace('\n', end);
        assert_eq!(Session::new().csv(&text).notes, [TableNote::UnevenRows { count: 1, first_line: 8 }]);
    }
}

#[test]
fn a_label_written_in_two_ways_is_kept_and_noted() {
    let session = Session::new();
    for (one, other) in [("North", "north"), ("North", "North."), ("North", "Ｎｏｒｔｈ"), ("Ko\u{308}ln", "Köln")]
    {
        let table = session.csv(&format!("region,n\n{one},1\nSouth,2\n{other},3\n"));
        let note = TableNote::Spellings { column: "region".into(), one: one.into(), other: other.into() };
        assert_eq!((&session.rows(&table)[2][0], &table.notes), (&json!(other), &vec![note]));
    }
}

#[test]
fn a_type_that_fails_late_loses_nothing() {
    let session = Session::new();
    let table = session.csv(&format!("n\n{}{}", "1.50\n".repeat(500_000), "pending\n".repeat(200_000)));
    assert_eq!(table.columns[0].kind, ColumnKind::Text);
    assert_eq!(table.notes, [TableNote::MixedColumn { column: "n".into(), count: 200_000, example: "pending".into() }]);
    assert_eq!(
        session.answer("SELECT n, count(*) FROM t GROUP BY n"),
        json!([["1.50", 500_000], ["pending", 200_000]])
    );
}

#[test]
fn a_long_file_read_in_pieces_gives_every_row_on_its_line() {
    let session = Session::new();
    for (opening, end) in [("", "\n"), ("\u{feff}sep=,\n", "\r\n"), ("```\n", "\n")] {
        let row =
            |n: usize| if n % 5000 < 2000 { format!("{n},海 {n}\n") } else { format!("{n},\"海,\n\"\"{n}\"\n") };
        let text = format!("{opening}n,text\n{}7\n", String::from_iter((0..150_000).map(row))).replace('\n', end);
        let file = || Ok(Box::new(std::io::Cursor::new(text.clone())) as _);
        let table = session.load(Data::DelimitedFile(&file)).unwrap();
        assert_eq!(table.notes, [TableNote::UnevenRows { count: 1, first_line: text.lines().count() as u64 }]);
        let whole = format!("SELECT count(*) FROM t WHERE text IN ('海 ' || n, '海,{end}\"' || n) AND n = rowid - 1");
        assert_eq!((table.row_count, session.answer(&whole)), (150_001, json!([[150_000]])));
    }
}

#[test]
fn the_last_row_of_a_long_file_counts_as_much_as_the_first() {
    let session = Session::new();
    let rows = "a long label for a row,01/02/2024,2\n".repeat(70_000);
    for (last, expected, noted) in [
        ("b,01/02/2024,TBD", json!([["2024-01-02", 140_000, 70_001]]), "OddCells"),
        ("b,25/02/2024,0.5", json!([["2024-02-01", 140_000.5, 70_001]]), "[]"),
        ("b,01/02/2024,1,more", json!([["2024-01-02", 140_001, 70_001]]), "UnevenRows"),
        ("Total,,140000", json!([["2024-01-02", 140_000, 70_000]]), "TotalsLeftOut"),
    ] {
        let table = session.csv(&format!("label,day,n\n{rows}{last}\n"));
        assert_eq!(session.answer("SELECT min(day), sum(n), count(*) FROM t"), expected, "{last}");
        assert!(format!("{:?}", table.notes).contains(noted), "{last}: {:?}", table.notes);
    }
}

#[test]
fn what_is_no_table_is_refused() {
    let session = Session::new();
    for (text, code) in [
        ("", "table_empty"),
        ("a,b\n", "table_empty"),
        ("a,b\n\"open,1\nx,2\ny,3\n", "table_unreadable"),
        ("a,b\n\"open,1\n\"x\",2\ny,3\n", "table_unreadable"),
        ("a,b\r\nx,1\r\n\"open,2\r\n", "table_unreadable"),
        (&format!("a,b\n1,2\n{},3\n", "x".repeat(16_000_001)), "table_unreadable"),
        ("a\0b\0\nx", "table_unreadable"),
        (&"a,".repeat(1001), "table_too_large"),
    ] {
        assert_eq!(session.load(Data::Delimited(text)).unwrap_err().code(), code, "{text}");
    }
}
