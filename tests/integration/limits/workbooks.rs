//! Workbooks that are small even unpacked, and that the spreadsheet library would multiply.

use serde_json::json;

use super::capped::{capped, check_unread, zip};
use crate::support::*;

pub const ODS_KIND: &str = "application/vnd.oasis.opendocument.spreadsheet";

pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!(r#"<table:table table:name="S">{rows}</table:table>"#);
    zip(&[("mimetype", ODS_KIND), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)])
}

pub fn row(repeats: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

/// Its list of sheets has an unusual name, and `target` is where each of them is.
fn xlsx(sheets: usize, target: &str, rows: &str, other: (&str, &str)) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r" Type="x/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let listed = r#"<sheet name="S" r:id="r"/>"#.repeat(sheets);
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/Book&#49;.xml")),
        ("xl/book1.xml", format!("<workbook><sheets>{listed}</sheets></workbook>")),
        ("xl/_rels/book1.xml.rels", relation("worksheet", target)),
        ("xl/1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        (other.0, other.1.into()),
    ])
}

#[tokio::test]
async fn repeating_in_ods_costs_only_the_file() {
    let cell = |repeats: u32, text: &str| {
        let attributes = format!(r#"office:value-type="string" table:number-columns-repeated="{repeats}""#);
        format!("<table:table-cell {attributes}>{text}</table:table-cell>")
    };
    let gaps = r#"<table:table-cell table:number-columns-repeated="16000"/><table:table-cell/>"#;
    check_unread(&[
        ("gaps.ods", ods(&row(1, gaps).repeat(5000)), "document_broken"),
        ("no-times.ods", ods(&row(0, &cell(1000, "a")).repeat(50_000)), "document_broken"),
        ("entities.ods", ods(&row(1000, &cell(100, &"&amp;".repeat(50_000)))), "document_broken"),
        ("tabs.ods", ods(&row(1000, &cell(100, &"<text:tab/>".repeat(50_000)))), "document_broken"),
        ("spaces.ods", ods(&row(1000, &cell(100, r#"<text:s text:c="30000"/>"#))), "document_broken"),
        (
            "look-alike.ods",
            ods(&row(1000, &cell(100, &format!("<table-cell/>{}", "a".repeat(50_000))))),
            "document_broken",
        ),
        ("nested.ods", ods(&row(1, &cell(1, "<table:table/>")).repeat(2)), "table_empty"),
    ])
    .await;
}

#[tokio::test]
async fn what_the_lists_of_an_xlsx_copy_costs_only_the_file() {
    let long = "a".repeat(100_000);
    let styles = |shared: String| {
        let each = r#"<xf numFmtId="200" fontId="0"/>"#.repeat(50_000);
        xlsx(1, "1.xml", "", ("XL\\Styles.xml", &format!("<styleSheet>{shared}<cellXfs>{each}</cellXfs></styleSheet>")))
    };
    check_unread(&[
        (
            "format.xlsx",
            styles(format!(r#"<numFmts><numFmt numFmtId="200" formatCode="{long}"/></numFmts>"#)),
            "document_broken",
        ),
        ("font.xlsx", styles(format!(r#"<fonts><font><name val="{long}"/></font></fonts>"#)), "document_broken"),
        ("paths.xlsx", xlsx(50_000, &long, "", ("a", "")), "document_broken"),
        ("sheets.xlsx", xlsx(501, "1.xml", "", ("a", "")), "table_unreadable"),
    ])
    .await;
}

#[tokio::test]
async fn a_far_cell_and_a_false_count_of_strings_cost_nothing() {
    let strings = r#"<sst count="4000000000" uniqueCount="4000000000"><si><t>mill</t></si></sst>"#;
    let rows = r#"<row><c r="A1" t="s"><v>0</v></c><c r="XFD1" t="s"><v>0</v></c></row>
        <row><c r="XFD1048576"><v>7</v></c></row>"#;
    let app = App::new();
    app.file("far.xlsx", xlsx(1, "1.xml", rows, ("xl/sharedStrings.xml", strings)));
    let query = json!({ "query": "select * from far" }).to_string();
    let result = capped(&app, &["tool", "run_sql", &query, "--attach", "far.xlsx"]).await.json();
    assert_eq!(result["table"]["rows"], json!([[null, 7]]), "{result}");
}
