use fastrand::Rng;
use footnote_protocol::table::TableFormat;
use footnote_tables::Data;
use serde_json::{Value, json};

use crate::Session;

#[test]
fn any_table_in_any_dialect_comes_back() {
    let session = Session::new();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let (separator, has_decimal_comma) = (b",;\t|"[random.usize(..4)], random.bool());
        let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
        if random.bool() {
            writer.write_record(["Yearly report"]).unwrap();
        }
        writer.write_record(["name", "amount", "day"]).unwrap();
        let mut expected = Vec::new();
        for _ in 0..random.usize(1..200) {
            let middle: String =
                (0..4).map(|_| random.choice([',', ';', '"', '\n', ' ', '海', '7']).unwrap()).collect();
            let (name, amount) = (format!("a{middle}z"), f64::from(random.i32(-999_999..999_999)) / 100.0);
            let (month, day) = (random.u8(1..=12), random.u8(13..=28));
            let written = format!("{amount:.2}").replace('.', if has_decimal_comma { "," } else { "." });
            writer.write_record([&name, &written, &format!("{day}/{month}/2024")]).unwrap();
            expected.push(json!([name, amount, format!("2024-{month:02}-{day}")]));
        }
        let table = session.csv(str::from_utf8(&writer.into_inner().unwrap()).unwrap());
        assert_eq!(session.rows(&table), Value::from(expected), "seed {seed}");
    }
}

#[test]
fn noise_gives_a_table_or_a_reason() {
    let pieces: Vec<_> =
        ", ; \t \n \n \r \" = - + ( ) . : / % $ € 年 月 0 1 12 2024 2024-03-05 99999999999 e T Mar PM \
                          é \u{a0} \u{feff} [ ] { } \\ N/A sep= | --- ``` Total kg"
            .split(' ')
            .chain([" "])
            .collect();
    let session = Session::new();
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let text: String = (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for data in [Data::Delimited(&text), Data::Json(&text)] {
            match session.load(data) {
                Ok(_) => drop(session.tables.describe("t", random.usize(..3), random.usize(..400)).unwrap()),
                Err(problem) => assert!(problem.code().starts_with("table_"), "seed {seed}: {problem}"),
            }
        }
    }
}

#[test]
fn any_table_comes_back_from_json_and_from_a_saved_workbook() {
    let session = Session::new();
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut row = |is_first: bool| {
            let middle =
                String::from_iter((0..5).filter_map(|_| random.choice("\",\\{]<&\n海7😀".chars().collect::<Vec<_>>())));
            let amount = (is_first || random.bool()).then(|| f64::from(random.i32(-99_999..99_999)) / 4.0 + 0.125);
            json!([format!("a{middle}z"), amount, format!("{}-02-{}", random.u16(1901..2100), random.u8(10..29))])
        };
        let rows = Vec::from_iter((0..1 + seed).map(|number| row(number == 0)));
        let objects = rows.iter().map(|row| json!({ "name": row[0], "sale": { "amount": row[1], "day": row[2] } }));
        let lines: String = objects.clone().map(|object| format!("{object}\n")).collect();
        for text in [lines, format!("{:#}", json!({ "items": Value::from_iter(objects) }))] {
            assert_eq!(session.rows(&session.load(Data::Json(&text)).unwrap()), json!(rows), "seed {seed}");
        }
        let mut saved = Vec::new();
        session.tables.write("t", TableFormat::Xlsx, &mut saved).unwrap();
        assert_eq!(session.rows(&session.load(crate::workbook(&saved)).unwrap()), json!(rows), "seed {seed}");
    }
}
