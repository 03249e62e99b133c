use footnote_reader::{Document, Passage, draw_page, read_pdf};

use crate::papers::{LEFT, at, pdf, read};

/// Draws rows whose cells are divided by `|`, from the height `top` down.
fn rows(top: usize, lefts: &[usize], rows: &[&str]) -> String {
    let mut drawing = String::new();
    for (row, cells) in rows.iter().enumerate() {
        for (left, text) in lefts.iter().zip(cells.split('|')).filter(|(_, text)| !text.is_empty()) {
            drawing += &at(*left, top - 14 * row, 10, &text.replace('(', "\\(").replace(')', "\\)"));
        }
    }
    drawing
}

fn rules(lines: &[[usize; 4]]) -> String {
    lines.iter().map(|[x0, y0, x1, y1]| format!("{x0} {y0} m {x1} {y1} l S\n")).collect()
}

fn pages(pages: &[&str]) -> Document {
    read_pdf(pdf("", pages), "a.pdf", None, None).unwrap()
}

#[test]
fn a_value_beside_an_empty_cell_keeps_its_column_and_its_row() {
    let account = ["Day|Item|Paid in|Paid out", "Monday|Grant|500|", "|Roof repair||320", "Friday|Raffle|75|"];
    let document = read(&rows(600, &[60, 140, 260, 340], &account));
    assert_eq!(
        document.text,
        "Day | Item | Paid in | Paid out\nMonday | Grant | 500 |\n| Roof repair |  | 320\nFriday | Raffle | 75 |"
    );
    assert_eq!(document.tables[0].cells(&document.text)[2], ["", "Roof repair", "", "320"]);
}

#[test]
fn a_statement_keeps_its_signs_its_wrapped_labels_and_both_lines_of_its_header() {
    let header = rows(628, &[225, 365], &["Quarter|Year"]) + &rules(&[[198, 624, 300, 624], [338, 624, 440, 624]]);
    let body = [
        "|2024|2023|2024|2023",
        "Revenue .........|1,200|1,100|3,600|3,300",
        "Costs:",
        "Loss due to owners of|(410)|450|(1,230)|1,338",
        "Class A shares",
        "eBay sales|30|-|90|12",
    ];
    let text = read(&(header + &rows(612, &[60, 210, 265, 345, 405], &body) + &at(194, 598, 10, "$"))).text;
    let expected = [
        "| Quarter 2024 | Quarter 2023 | Year 2024 | Year 2023",
        "Revenue | $ 1,200 | 1,100 | 3,600 | 3,300",
        "Costs: |  |  |  |",
        "Loss due to owners of Class A shares | (410) | 450 | (1,230) | 1,338",
        "eBay sales | 30 | - | 90 | 12",
    ];
    assert_eq!(text, expected.join("\n"));
}

#[test]
fn rules_give_the_cells_and_a_label_belongs_to_every_row_that_it_spans() {
    let cells = ["Site|Crop|Tonnes", "Upper|Winter|12", "|Oats", "|Rye|7", "Lower|Peas|9"];
    let down = [55, 135, 255, 335].map(|x| [x, 610, x, 540]);
    let across = [(55, 610), (55, 596), (135, 568), (55, 554), (55, 540)].map(|(x, y)| [x, y, 335, y]);
    let text = read(&(rows(600, &[60, 140, 260], &cells) + &rules(&down) + &rules(&across))).text;
    assert_eq!(text, "Site | Crop | Tonnes\nUpper | Winter Oats | 12\nUpper | Rye | 7\nLower | Peas | 9");
}

#[test]
fn a_table_that_runs_over_pages_is_one_and_another_table_is_not() {
    let page = |cells: &[&str]| rows(600, &[60, 200, 260], cells);
    let first = page(&["Mill|Sacks|Men", "Eling|35|3", "Carew|12|2"]);
    let joined = "Mill | Sacks | Men\nEling | 35 | 3\nCarew | 12 | 2\nStone | 9 | 1\nHouse | 8 | 4";
    for rest in [page(&["Mill|Sacks|Men", "Stone|9|1", "House|8|4"]), page(&["Stone|9|1", "House|8|4"])] {
        let document = pages(&[&first, &rest]);
        assert_eq!((&*document.text, document.tables.len()), (joined, 1));
        assert!(document.text[document.pages.0[1]..].starts_with("Stone"));
    }
    assert_eq!(pages(&[&first, &page(&["Pond|Acres|Eel", "North|9|1", "South|8|4"])]).tables.len(), 2);
}

#[test]
fn prose_lists_forms_and_pages_of_contents_are_no_tables() {
    let columns = LEFT.map(|line| format!("{line}|{line}"));
    for (lefts, lines) in [
        ([40, 320], columns.each_ref().map(String::as_str).to_vec()),
        ([60, 90], vec!["1.|Grind the corn", "2.|Sift the flour", "3.|Bake the bread"]),
        ([60, 200], vec!["Boat:|Heron", "Length:|11.4", "Berths:|4"]),
        ([60, 400], vec!["The pond|3", "The wheel|8", "The stones|15"]),
    ] {
        assert_eq!(read(&rows(600, &lefts, &lines)).tables, [], "{lines:?}");
    }
}

#[test]
fn a_row_whose_cell_wraps_is_marked_on_its_page() {
    let bytes = pdf("", &[&rows(600, &[60, 200, 260], &["Mill|Sacks|Men", "Eling tide|35|3", "mill", "Carew|12|2"])]);
    assert!(read_pdf(bytes.clone(), "a.pdf", None, None).unwrap().text.contains("Eling tide mill | 35 | 3"));
    assert_eq!(draw_page(bytes, "a.pdf", 1, &[crate::whole("Eling tide mill | 35 | 3")]).unwrap().marks.len(), 4);
}

#[test]
fn any_scatter_of_words_and_rules_loses_no_word() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..60 {
        let (mut drawing, mut words) = (String::new(), Vec::new());
        for place in (0..48).filter(|_| random.u8(..4) > 0).collect::<Vec<usize>>() {
            let word = format!("{}{}", ["", "mill", "Pond", "("][random.usize(..4)], 700 + place);
            drawing +=
                &at(60 + place % 6 * 80 + random.usize(..20), 600 - place / 6 * 16, 10, &word.replace('(', "\\("));
            words.push(word);
        }
        for _ in 0..random.usize(..20) {
            let (x, y, length) = (50 + random.usize(..7) * 80, 612 - random.usize(..9) * 16, random.usize(1..7));
            drawing += &rules(&[if random.bool() { [x, y, x + 80 * length, y] } else { [x, y, x, y - 16 * length] }]);
        }
        let text = read(&drawing).text;
        assert!(words.iter().all(|word| text.contains(word)), "{text}\n{drawing}");
    }
}

#[test]
fn a_cell_is_marked_in_its_own_place_though_others_have_its_value() {
    let drawing = rows(600, &[60, 200, 300], &["Mill|Sacks|Hands", "Eling|11|1", "Carew|1|11", "Woodbridge|11|11"]);
    let document = read(&drawing);
    for (row, column) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2)] {
        let cell = Passage::at(document.tables[0].rows[row].cells[column], &document.text);
        let marks = draw_page(pdf("", &[&drawing]), "a.pdf", 1, &[cell]).unwrap().marks;
        let places = Vec::from_iter(marks.iter().map(|mark| [mark.x * 612.0, mark.y * 792.0].map(f32::round)));
        assert_eq!(places, [[100 + 100 * column, 183 + 14 * row].map(|points| points as f32)]);
    }
}
