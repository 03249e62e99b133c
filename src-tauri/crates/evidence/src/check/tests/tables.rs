//! A table supports a cell, not a bag of figures.

use super::*;

const ROWS: &str = "Region | Revenue ($m) | Profit ($m) | Staff\nNorth | 120 | 14 | 310\nSouth | 95 | -8 | 270\nFar South | 41 | (3) | 88";

/// The same table on a page, as Markdown, as a query's result and as a program prints it.
fn in_every_form(cases: &[(&str, &str)]) {
    let framed: Vec<String> = ROWS.lines().map(|row| format!("| {row} |")).collect();
    let markdown = format!("{}\n|---|---|---|---|\n{}", framed[0], framed[1..].join("\n"));
    let forms = [
        (SourceKind::Page, format!("Results by region\n\n{ROWS}\n\nThe board met twice.")),
        (SourceKind::Document, markdown),
        (SourceKind::Table, format!("SELECT * FROM sales\nOutput:\nTable result_1: 3 rows\n{ROWS}")),
        (
            SourceKind::Computation,
            format!("print(pd.read_csv('uploads/sales.csv'))\nOutput:\n{}", ROWS.replace(" | ", "   ")),
        ),
    ];
    for (kind, text) in forms {
        check_in(&Checker::new(&snapshots([(kind, &*text)]), ""), cases);
    }
}

#[test]
fn a_figure_must_be_in_the_row_and_the_column_that_the_sentence_names() {
    in_every_form(&[
        ("The North had revenue of $120 million [1].", "Match"),
        ("The South employs 270 staff [1].", "Match"),
        ("Revenue was $120 million in the North and $95 million in the South [1].", "Match"),
        ("North and South had revenue of $120m and $95m [1].", "Match"),
        ("The Far South had 88 staff [1].", "Match"),
        ("Unlike the North, it employs 270 staff in the South [1].", "Match"),
        (
            "The North and the South have 270 and 310 staff respectively [1].",
            "Unsupported, Conflict 270 / 310, Conflict 310 / 270",
        ),
        ("The South had 88 staff [1].", "Unsupported, Conflict 88 / 270"),
        ("The North had revenue of $120 [1].", "Unsupported, Conflict $120 / Revenue ($m)"),
        ("The South made a loss of $8 million [1].", "Match"),
        ("The North had revenue of $95 million [1].", "Unsupported, Conflict $95 million / 120"),
        ("The North made a profit of $120 million [1].", "Unsupported, Conflict $120 million / 14"),
        ("The Far South had 270 staff [1].", "Unsupported, Conflict 270 / 88"),
        ("The North had 333 staff [1].", "Unsupported, Conflict 333 / 310"),
        ("The North had 270 staff and the South 310 [1].", "Unsupported, Conflict 270 / 310, Conflict 310 / 270"),
        ("The South made a profit of $8 million [1].", "Unsupported, Conflict profit of $8 million / -8"),
        ("The Far South made a profit of $3 million [1].", "Unsupported, Conflict profit of $3 million / (3)"),
    ]);
}

#[test]
fn a_sentence_with_no_cell_behind_it_does_not_pass() {
    let sources = snapshots([(SourceKind::Table, &*format!("SELECT * FROM sales\nOutput:\n{ROWS}"))]);
    for answer in [
        "One director was jailed [1].",
        "One director was jailed for 14 months [1].",
        "The North had 310 staff, and one director was jailed for fraud [1].",
    ] {
        let checked = traced(&Checker::new(&sources, ""), answer, true).remove(0);
        assert!(checked.sentence.is_marked() && checked.brief.is_some(), "{checked:?}");
    }
}

#[test]
fn the_rows_of_an_answer_are_read_with_their_headers() {
    in_every_form(&[
        (
            "| Region | Staff | Revenue ($m) |\n|-|-|-|\n| North | 310 | 120 [1] |\n| South | 270 | 95 [1] |",
            "Match; Match",
        ),
        (
            "| Region | Staff [1] |\n|-|-|\n| North | 310 |\n| South | 270 |\n| Total | 580 |",
            "Match; Match; Match, 580 = 270 + 310",
        ),
        ("By region [1]:\n\n| Region | Staff |\n|-|-|\n| North | 310 |", "Remark; Match"),
        ("| Region | Profit |\n|-|-|\n| North | 120 [1] |", "Unsupported, Conflict 120 / 14"),
    ]);
}

#[test]
fn the_cell_is_named_and_a_reader_gets_the_header() {
    let page = format!("{ROWS}\n{}", "Elsewhere | 1 | 1 | 1\n".repeat(80));
    for (claim, cell) in [("The South employs 270 staff.", "270"), ("The South employs 310 staff.", "270")] {
        let passage = check_claim(claim, &page).sentence.evidence.remove(0);
        let cited = &passage.cells[0];
        assert_eq!(
            (&*passage.text, cited.span.of(&page), &*cited.row, &*cited.column),
            ("South | 95 | -8 | 270", cell, "South", "Staff")
        );
    }
    let brief = check_claim("The South employs 270 staff.", &page).brief.unwrap();
    assert!(brief.passages.iter().any(|passage| passage.text.starts_with("Region | Revenue")));
    assert_eq!(brief.premises[0].text, "Region: South, Revenue ($m): 95, Profit ($m): -8, Staff: 270.");
}

#[test]
fn a_chinese_table_and_one_with_years_for_columns() {
    check_against(
        "港口 | 2023年吞吐量（万吨） | 2024年吞吐量（万吨）\n青岩港 | 860 | 910\n白河港 | 430 | 395",
        &[
            ("白河港2024年的吞吐量为395万吨[1]。", "Match"),
            ("白河港2024年的吞吐量为910万吨[1]。", "Unsupported, Conflict 910万吨 / 395"),
            ("青岩港2024年的吞吐量为860万吨[1]。", "Unsupported, Conflict 860万吨 / 910"),
            ("青岩港的吞吐量从2023年的860万吨增至2024年的910万吨[1]。", "Match"),
        ],
    );
    check_against(
        "Item | 2023 | 2024\nSales | 860 | 910\nNet loss | 43 | 39",
        &[
            ("In 2024 sales rose from 860 to 910 [1].", "Match"),
            ("Compared with 2023, sales rose to 910 [1].", "Match"),
            (
                "| Item | 2023 | 2024 |\n|-|-|-|\n| Sales | 910 | 860 [1] |",
                "Unsupported, Conflict 910 / 860, Conflict 860 / 910",
            ),
            ("Sales were 910 in 2023 [1].", "Unsupported, Conflict 910 / 860"),
            ("The net profit was 39 in 2024 [1].", "Unsupported, Conflict profit was 39 / 39"),
        ],
    );
}
