use footnote_reader::read_pdf;

use crate::papers::{at, pdf, read};

fn text_of(entries: &str, pages: &[String]) -> String {
    read_pdf(pdf(entries, &pages.iter().map(String::as_str).collect::<Vec<_>>()), "a.pdf", None, None).unwrap().text
}

#[test]
fn a_raised_figure_stays_apart_and_a_struck_one_is_left_out() {
    let power = "BT /F1 10 Tf 60 600 Td (It holds 10) Tj /F1 7 Tf 4 Ts (6) Tj /F1 10 Tf 0 Ts ( litres.) Tj ET";
    assert_eq!(read(power).text, "It holds 10⁶ litres.");
    let price = at(60, 600, 10, "It costs $25 $19 today.");
    assert_eq!(read(&(price.clone() + "114 603 m 132 603 l S")).text, "It costs $19 today.");
    for other_line in ["114 598 m 132 598 l S", "20 603 m 500 603 l S"] {
        assert_eq!(read(&(price.clone() + other_line)).text, "It costs $25 $19 today.");
    }
}

#[test]
fn a_sentence_crosses_pages_without_their_heads_and_numbers() {
    let bodies = ["The tide mill turned twice a day, and it ground", "the grain of nine villages.", "It closed."];
    let pages = bodies.iter().zip(7..).map(|(body, number)| {
        at(60, 760, 9, "Mill Studies") + &at(60, 500, 10, body) + &at(290, 30, 9, &format!("Page {number} of 20"))
    });
    let expected =
        "Mill Studies\n\nThe tide mill turned twice a day, and it ground the grain of nine villages.\n\nIt closed.";
    assert_eq!(text_of("", &pages.collect::<Vec<_>>()), expected);
}

#[test]
fn headings_and_totals_that_return_on_each_page_stay() {
    let page = |number| {
        at(60, 760, 10, &format!("Invoice {number}")) + &at(60, 500, 10, "Bolts.") + &at(60, 40, 10, "Due: $250.")
    };
    let expected = [1, 2, 3].map(|number| format!("Invoice {number}\n\nBolts.\n\nDue: $250."));
    assert_eq!(text_of("", &[1, 2, 3].map(page)), expected.join("\n\n"));
}

#[test]
fn line_numbers_are_left_out_and_the_numbers_of_clauses_are_not() {
    let numbered = |lines: [&str; 4]| {
        let line = |(row, text): (usize, &&str)| {
            at(40, 600 - 12 * row, 10, &(row + 1).to_string()) + &at(70, 600 - 12 * row, 10, text)
        };
        read(&lines.iter().enumerate().map(line).collect::<String>()).text
    };
    let lines = [
        "The survey ran for three summers and the wardens counted",
        "240 nests along the dyke, and the young birds flew after",
        "19 days on average, although the spread between the years",
        "was wide.",
    ];
    assert_eq!(numbered(lines), lines.join(" "));
    assert!(numbered(["the Supplier shall deliver the goods within a month; and"; 4]).contains("3 the Supplier"));
}

#[test]
fn the_values_of_a_form_follow_their_labels() {
    let widget = |y: usize, rest: &str| format!("<< /Subtype /Widget /Rect [240 {} 400 {}] {rest} >>", y - 5, y + 12);
    let fields = [
        widget(600, "/FT /Tx /V <FEFF82CD9E6D>"),
        widget(570, "/Parent << /FT /Tx /V (11.4) >>"),
        widget(540, "/FT /Btn /AS /Yes"),
        widget(510, "/FT /Tx /Ff 8192 /V (secret)"),
    ];
    let labels = ["Boat:", "Length:", "Insured:", "Code:"]
        .iter()
        .enumerate()
        .map(|(row, label)| at(60, 600 - 30 * row, 10, label));
    let text = text_of(&format!("/Annots [{}]", fields.concat()), &[labels.collect()]);
    assert_eq!(
        text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>(),
        ["Boat: 苍鹭", "Length: 11.4", "Insured: ☒", "Code:"]
    );
}
