use footnote_protocol::ReaderProblem;
use footnote_reader::{Document, Scans, draw_page, read_pdf};

pub const LEFT: [&str; 5] = [
    "The tide mill turned twice a day, and",
    "ground the grain of nine well-",
    "known villages. Its pond was an impor-",
    "tant part of the work, and it \\001lled as",
    "the sea came in. The miller opened the",
];
const RIGHT: [&str; 5] = [
    "sluice when the water had fallen far",
    "enough. He slept when the moon let",
    "him, and so did his family. The wheel",
    "was of elm, which lasts well under the",
    "water.",
];
const PROSE: &str = "The tide mill turned twice a day, and ground the grain of nine well-known villages. Its pond was an \
    important part of the work, and it filled as the sea came in. The miller opened the sluice when the water had \
    fallen far enough. He slept when the moon let him, and so did his family. The wheel was of elm, which lasts well \
    under the water.";
const PICTURE: &str = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q ";

/// Set in Courier, whose glyphs are 0.6 em wide. Code 1 is the ligature fi.
pub fn pdf(entries: &str, pages: &[&str]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 612 792] >>", pages.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [1 /fi] >> >>".into(),
    ];
    for drawing in pages {
        let resources = "/Resources << /Font << /F1 3 0 R >> >>";
        objects
            .push(format!("<< /Type /Page /Parent 2 0 R {entries} {resources} /Contents {} 0 R >>", objects.len() + 2));
        objects.push(format!("<< /Length {} >>\nstream\n{drawing}\nendstream", drawing.len()));
    }
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), String::from("0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n").into()
}

pub fn at(x: usize, y: usize, size: usize, text: &str) -> String {
    format!("BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

fn column(x: usize, lines: [&str; 5]) -> Vec<String> {
    lines.iter().enumerate().map(|(row, line)| at(x, 600 - 12 * row, 10, line)).collect()
}

pub fn read(drawing: &str) -> Document {
    read_pdf(pdf("", &[drawing]), "a.pdf", None, None).unwrap()
}

#[test]
fn two_columns_are_read_as_whole_sentences_in_whatever_order_they_are_drawn() {
    let (left, right) = (column(60, LEFT), column(320, RIGHT));
    let across: String = left.iter().zip(&right).map(|(left, right)| format!("{left}{right}")).collect();
    for body in [left.concat() + &right.concat(), right.concat() + &left.concat(), across] {
        let text = read(&(body + &at(200, 700, 18, "A Survey of Mills"))).text;
        assert_eq!(text, format!("A Survey of Mills\n\n{PROSE}"));
    }
}

#[test]
fn a_table_is_read_by_rows_though_it_is_drawn_by_columns() {
    let mills = column(60, ["Mill", "Woodbridge", "Eling", "Carew", "Thorrington"]).concat();
    let sacks = column(320, ["Sacks", "40", "35", "12", "9"]).concat();
    assert_eq!(read(&(mills + &sacks)).text, "Mill | Sacks\nWoodbridge | 40\nEling | 35\nCarew | 12\nThorrington | 9");
    let figures =
        [at(60, 600, 10, "Eling"), at(60, 588, 10, "Carew"), at(200, 600, 10, "1785"), at(200, 588, 10, "1801")];
    let sacks = at(320, 600, 10, "35") + &at(320, 588, 10, "12");
    assert_eq!(read(&(figures.concat() + &sacks)).text, "Eling | 1785 | 35\nCarew | 1801 | 12");
}

#[test]
fn bold_by_overprinting_is_read_once_and_the_same_letter_in_another_size_is_kept() {
    let bold = at(120, 592, 20, "Mill") + "1 0 0 1 0.3 0 cm " + &at(120, 592, 20, "Mill");
    assert_eq!(read(&(bold + &at(60, 692, 10, "Mill"))).text, "Mill\n\nMill");
}

#[test]
fn the_first_page_gives_title_authors_year_and_doi() {
    let front = [
        at(60, 760, 8, "Mill Studies, Vol. 12 \\(2019\\) \\(https://doi.org/10.1234/ms.2019\\(4\\)7\\)."),
        at(150, 720, 18, "A Survey of the Tide"),
        at(200, 700, 18, "Mills of Suffolk"),
        at(150, 670, 11, "Ada Thorne, Li Qing and J. van Dam"),
        at(150, 656, 11, "Orwell University"),
        at(60, 620, 11, "Abstract"),
    ];
    let paper = read(&(front.concat() + &column(60, LEFT).concat()));
    assert_eq!(
        [Some(paper.title), paper.author, paper.published, paper.doi].map(Option::unwrap),
        ["A Survey of the Tide Mills of Suffolk", "Ada Thorne; Li Qing; J. van Dam", "2019", "10.1234/ms.2019(4)7"]
    );
    let letter = read(&column(60, LEFT).concat());
    assert_eq!((&*letter.title, letter.author, letter.published, letter.doi), ("a.pdf", None, None, None));
}

#[test]
fn only_the_scanned_pages_are_recognised() {
    let stamped = PICTURE.to_owned() + &at(60, 20, 8, "Scanned by Acme");
    let mixed = pdf("/CropBox [0 0 200 200]", &[&at(10, 60, 10, "Typed, and long enough."), "", &stamped]);
    let recognise = |_: &[u8]| Ok("An impor-\ntant 水 磨 page.\n".to_owned());
    let document =
        read_pdf(mixed.clone(), "a.pdf", None, Some(Scans { recogniser: &recognise, most_pages: 9 })).unwrap();
    assert_eq!(document.text, "Typed, and long enough.\n\nAn important 水磨 page.");
    assert_eq!(document.pages.page_at(document.text.len() - 1), Some(3));

    let fail = |_: &[u8]| Err(ReaderProblem::OcrFailed { name: "a.pdf".into(), detail: String::new() }.into());
    assert!(
        read_pdf(mixed, "a.pdf", None, Some(Scans { recogniser: &fail, most_pages: 9 }))
            .unwrap()
            .text
            .starts_with("Typed")
    );
    let scan = pdf("/CropBox [0 0 200 200]", &[&stamped]);
    assert_eq!(read_pdf(scan.clone(), "a.pdf", None, None).unwrap_err().code(), "no_text_layer");
    assert_eq!(
        read_pdf(scan, "a.pdf", None, Some(Scans { recogniser: &fail, most_pages: 9 })).unwrap_err().code(),
        "ocr_failed"
    );
}

/// The left, top and width of each mark, in points on a page of the given size.
fn marks(entries: &str, passage: &str, (width, height): (f32, f32)) -> Vec<[i32; 3]> {
    let drawing = column(60, LEFT).concat() + &column(320, RIGHT).concat();
    let picture = draw_page(pdf(entries, &[&drawing]), "a.pdf", 1, &[crate::whole(passage)]).unwrap();
    assert!(picture.png.starts_with(b"\x89PNG") && picture.width == 1400);
    let in_points = picture.marks.iter().map(|mark| [mark.x * width, mark.y * height, mark.width * width]);
    in_points.map(|mark| mark.map(|length| length.round() as i32)).collect()
}

#[test]
fn a_passage_is_marked_line_by_line_on_a_page_that_may_be_cropped_or_turned() {
    let (letter, mended) = ((612.0, 792.0), "an important part of the work, and it filled");
    assert_eq!(marks("", mended, letter), [[234, 207, 54], [60, 219, 210]]);
    assert_eq!(marks("/CropBox [50 400 600 700]", mended, (550.0, 300.0)), [[184, 115, 54], [10, 127, 210]]);
    assert_eq!(marks("/Rotate 90", mended, (792.0, 612.0)), [[574, 234, 11], [562, 60, 11]]);
    assert_eq!(marks("", "So ended the page before.\n\nThe tide mill", letter), [[60, 183, 78]]);
    assert_eq!(marks("", "under the water.\n\nAnd so begins the next.", letter), [[494, 219, 54], [320, 231, 36]]);
    assert!(marks("", "Nothing on this page is like it.", letter).is_empty());
    for page in [0, 2] {
        assert_eq!(draw_page(pdf("", &[""]), "a.pdf", page, &[]).err().unwrap().code(), "no_such_page");
    }
}
