//! What each format stores as a style or a span, and plain text would lose.

use crate::office::{docx, paragraph, relations, run, zip};
use crate::{file, places};

fn html(body: &str) -> String {
    file("a.html", format!("<html><body>{body}</body></html>").as_bytes()).unwrap().text
}

fn word(body: &str) -> String {
    file("a.docx", &docx(body)).unwrap().text
}

#[test]
fn a_page_keeps_powers_and_formulas_and_drops_what_is_struck_out() {
    assert_eq!(
        html("<p>It holds 10<sup>6</sup> l of H<sub>2</sub>O for <del>40</del><ins>55</ins> euros.</p>"),
        "It holds 10⁶ l of H₂O for 55 euros."
    );
    let math = r#"<p>About <math><mfrac><mn>3</mn><mn>8</mn></mfrac></math> of <script type="math/tex">10^3</script> lean.</p>"#;
    assert_eq!(html(math), r"About \(\frac{3}{8}\) of \(10^3\) lean.");
}

#[test]
fn the_cells_of_a_page_stay_under_their_headers() {
    let table = r#"<table><tr><th rowspan=2>Site<th colspan=2>2021<tr><th>Sown<th>Insured
        <tr><td rowspan=2>Upper<td style="display: none">99<td>12<td><img alt=Yes><tr><td><td>a|b</table>"#;
    assert_eq!(html(table), "Site | 2021 Sown | 2021 Insured\nUpper | 12 | Yes\nUpper |  | a\\|b");
    let amounts = "<table><tr><th>Region<th colspan=2>Sales<tr><td><td>10<td>20<tr><td>North<td colspan=2>30</table>";
    assert_eq!(html(amounts), "Region | Sales | Sales\n| 10 | 20\nNorth | 30 |");
}

#[test]
fn word_keeps_powers_symbols_and_formulas_and_drops_what_is_struck_out() {
    let styled = |format: &str, text: &str| format!("<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>");
    let runs = [
        run("10"),
        styled(r#"<w:vertAlign w:val="superscript"/>"#, "5"),
        run(" or 10"),
        styled(r#"<w:position w:val="8"/>"#, "6"),
        run(" in "),
        styled("<w:strike/>", "30"),
        run("50 "),
        r#"<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>"#.into(),
        run("g is "),
        "<m:oMath><m:rad><m:deg/><m:e><m:r><m:t>49</m:t></m:r></m:e></m:rad></m:oMath>".into(),
    ];
    assert_eq!(word(&format!("<w:p>{}</w:p>", runs.concat())), r"10⁵ or 10⁶ in 50 μg is \(\sqrt{49}\)");
}

#[test]
fn the_cells_of_a_word_table_stay_under_their_headers() {
    let cell = |format: &str, text: &str| format!("<w:tc><w:tcPr>{format}</w:tcPr>{}</w:tc>", paragraph("", text));
    let rows = [
        cell("", "Site") + &cell("", "Sown"),
        cell(r#"<w:vMerge w:val="restart"/>"#, "Upper") + &cell("", "12"),
        cell("<w:vMerge/>", "") + &cell("", "7"),
        r#"<w:trPr><w:gridBefore w:val="1"/></w:trPr>"#.to_owned() + &cell("", "14"),
    ];
    let table = format!("<w:tbl>{}</w:tbl>", rows.map(|row| format!("<w:tr>{row}</w:tr>")).concat());
    assert_eq!(word(&table), "Site | Sown\nUpper | 12\nUpper | 7\n| 14");
}

#[test]
fn a_slide_keeps_its_list_numbers_and_the_gaps_and_dates_of_its_chart() {
    let item =
        |text: &str| format!(r#"<a:p><a:pPr><a:buAutoNum type="arabicPeriod" startAt="3"/></a:pPr>{text}</a:p>"#);
    let items = item(r#"<a:r><a:t>320</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>1</a:t></a:r>"#)
        + &item("<a:r><a:t>Sift</a:t></a:r>");
    let chart = r#"<c:chartSpace><c:ser><c:tx><c:v>North</c:v></c:tx><c:cat><c:formatCode>yyyy-mm-dd</c:formatCode>
        <c:pt idx="0"><c:v>44927</c:v></c:pt><c:pt idx="1"><c:v>44958</c:v></c:pt></c:cat>
        <c:val><c:pt idx="1"><c:v>5</c:v></c:pt></c:val></c:ser></c:chartSpace>"#;
    let bytes = zip(&[
        ("ppt/presentation.xml", r#"<p:presentation><p:sldIdLst><p:sldId r:id="r1"/></p:sldIdLst></p:presentation>"#),
        ("ppt/_rels/presentation.xml.rels", &relations(&[("slide", "slides/1.xml")])),
        ("ppt/slides/1.xml", &format!(r#"<p:sld><p:sp>{items}</p:sp><c:chart r:id="r1"/></p:sld>"#)),
        ("ppt/slides/_rels/1.xml.rels", &relations(&[("chart", "../chart.xml")])),
        ("ppt/chart.xml", chart),
    ]);
    assert_eq!(file("a.pptx", &bytes).unwrap().text, "3. 320¹\n4. Sift\n\n| 2023-01-01 | 2023-02-01\nNorth |  | 5");
}

#[test]
fn a_sheet_says_that_it_is_hidden_and_keeps_zeros_note_marks_and_unsaved_formulas() {
    let book = r#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets>
        <sheet name="Old" sheetId="1" state="hidden" r:id="r1"/></sheets></workbook>"#;
    let sheet = r#"<worksheet><sheetData><row r="1"><c r="A1" s="1"><v>501</v></c><c r="B1"><f>A1*2</f></c><c r="C1" t="inlineStr">
        <is><r><t>420</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r></is></c></row></sheetData></worksheet>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>"#;
    let bytes = zip(&[
        ("_rels/.rels", &relations(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", book),
        ("xl/_rels/workbook.xml.rels", &relations(&[("worksheet", "worksheets/1.xml")])),
        ("xl/styles.xml", styles),
        ("xl/worksheets/1.xml", sheet),
    ]);
    assert_eq!(
        file("a.xlsx", &bytes).unwrap().text,
        "Old (a hidden sheet)\n\n00501 | (formula with no saved value: =A1*2) | 420¹"
    );
}

#[test]
fn open_document_text_and_slides_are_read_with_their_styles() {
    let open = |kind: &str, body: &str| {
        let style =
            r#"<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>"#;
        let content =
            format!("<office:document-content>{style}<office:body>{body}</office:body></office:document-content>");
        file(
            "a",
            &zip(&[("mimetype", &format!("application/vnd.oasis.opendocument.{kind}")), ("content.xml", &content)]),
        )
        .unwrap()
    };
    let sentence = r#"<text:p>It holds 10<text:span text:style-name="up">6</text:span><text:s/>litres.</text:p>"#;
    let text = open("text", &format!("<text:h>Tanks</text:h>{sentence}"));
    assert_eq!((&*text.text, places(&text)), ("Tanks\n\nIt holds 10⁶ litres.", vec![("Tanks".into(), "Tanks")]));
    let slides =
        open("presentation", &format!("<draw:page/><draw:page><draw:frame>{sentence}</draw:frame></draw:page>"));
    assert_eq!(places(&slides), [("slide 2".into(), "It holds 10⁶ litres.")]);
}

#[test]
fn a_json_feed_may_name_its_version_without_https() {
    let feed = r#"{"version":"http://jsonfeed.org/version/1","title":"Mills","items":[{"id":"1","title":"Eling"}]}"#;
    assert_eq!(footnote_reader::read_feed(feed.as_bytes(), &Default::default()).unwrap().entries.len(), 1);
}

#[test]
fn spans_that_are_styled_as_blocks_do_not_fuse() {
    let html = b"<p>Sacks: <span style='display: block'>12</span><span class='d-block'>34</span>5<span>6</span>";
    assert_eq!(crate::file("a.html", html).unwrap().text, "Sacks: 12 34 56");
}
