use crate::{file, places};

fn rtf(body: &str) -> Vec<u8> {
    let fonts = r"{\fonttbl{\f0 Times;}{\f1\fcharset134{\*\panose 0201}SimSun;}{\f2\fcharset2 Symbol;}}";
    format!(r"{{\rtf1\ansi\ansicpg1252\deff0{fonts}{{\header Draft\par}}{{\*\generator Mill;}}{body}}}").into()
}

#[test]
fn rtf_keeps_its_letters_styles_headings_and_notes() {
    let body = r"\pard\outlinelevel0 Tanks\par\pard Caf\'e9 {\f1\'cb\'ae}\u30952?\u-10179?\u-8704? holds 10{\super 6} l, {\strike 40 }50 {\f2 m}g{\*\footnote\pard See the deed.}.{\v hidden}{\pict\bin1 }}\par";
    let document = file("a.doc", &rtf(body)).unwrap();
    assert_eq!(document.text, "Tanks\n\nCafé 水磨😀 holds 10⁶ l, 50 μg.\n\nSee the deed.");
    assert_eq!(places(&document), [("Tanks".into(), "Tanks")]);
}

#[test]
fn an_rtf_table_keeps_its_spans_and_empty_cells() {
    let rows = [
        r"\trowd\clvmgf\cellx1000\cellx3000\intbl Site\cell 2021\cell\row",
        r"\trowd\clvmrg\cellx1000\cellx2000\cellx3000\intbl\cell Sown\cell Reaped\cell\row",
        r"\trowd\cellx1000\cellx2000\cellx3000\intbl Upper\par field\cell\cell 30\cell\row\pard End.\par",
    ];
    assert_eq!(
        file("a.rtf", &rtf(&rows.concat())).unwrap().text,
        "Site | 2021 Sown | 2021 Reaped\nUpper field |  | 30\n\nEnd."
    );
}

#[test]
fn an_rtf_that_is_cut_short_or_endlessly_nested_is_refused() {
    for body in ["{Oak".into(), "{".repeat(5000) + &"}".repeat(5000)] {
        assert_eq!(file("a.rtf", &rtf(&body)).unwrap_err().code(), "document_broken");
    }
}
