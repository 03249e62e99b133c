use std::io::{Cursor, Write};

use footnote_reader::{Origin, read};
use zip::write::SimpleFileOptions;

use crate::{file, places};

pub fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in parts {
        archive.start_file(*path, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each is a kind and a target. Their ids count from `r1`.
pub fn relations(all: &[(&str, &str)]) -> String {
    let relation = |((kind, target), id): (&(&str, &str), u32)| {
        let mode = if target.contains("://") { "External" } else { "Internal" };
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="r{id}" Type="{kind}" Target="{target}" TargetMode="{mode}"/>"#)
    };
    format!("<Relationships>{}</Relationships>", all.iter().zip(1..).map(relation).collect::<String>())
}

pub fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

pub fn paragraph(format: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{format}</w:pPr>{}</w:p>", run(text))
}

pub fn docx(body: &str) -> Vec<u8> {
    let styles = r#"<w:styles><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>
        <w:style w:styleId="a3"><w:name w:val="节"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
        <w:style w:styleId="a4"><w:name w:val="小节"/><w:basedOn w:val="a3"/></w:style>
        <w:style w:styleId="loop"><w:basedOn w:val="loop"/></w:style></w:styles>"#;
    let numbering = r#"<w:numbering><w:abstractNum w:abstractNumId="0">
        <w:lvl w:ilvl="0"><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/></w:lvl>
        <w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>"#;
    let notes = format!(
        r#"<w:footnotes><w:footnote w:id="2"><w:p>{}<w:hyperlink r:id="r1">{}</w:hyperlink>
        <w:footnoteReference w:id="2"/></w:p></w:footnote></w:footnotes>"#,
        run("See "),
        run("the deed")
    );
    let related = [
        ("hyperlink", "https://mills.example/a_(b)"),
        ("styles", "styles.xml"),
        ("numbering", "/word/numbering.xml"),
        ("footnotes", "footnotes.xml"),
    ];
    let core = "<cp:coreProperties><dc:title>Mills &amp; ponds</dc:title><dc:creator>A. Thorne</dc:creator>\
        <dcterms:created>2021-03-04T10:00:00Z</dcterms:created></cp:coreProperties>";
    zip(&[
        ("word/document.xml", &format!("<w:document><w:body>{body}</w:body></w:document>")),
        ("word/_rels/document.xml.rels", &relations(&related)),
        ("word/styles.xml", styles),
        ("word/numbering.xml", numbering),
        ("word/footnotes.xml", &notes),
        ("word/_rels/footnotes.xml.rels", &relations(&[("hyperlink", "https://deeds.example/")])),
        ("docProps/core.xml", core),
    ])
}

#[test]
fn a_word_document_keeps_its_headings_lists_tables_and_properties_whatever_its_name() {
    let style = |id| format!(r#"<w:pStyle w:val="{id}"/>"#);
    let item = |level| format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>"#);
    let row = |cells: [&str; 2]| {
        format!("<w:tr>{}</w:tr>", cells.map(|c| format!("<w:tc>{}</w:tc>", paragraph("", c))).concat())
    };
    let body = [
        paragraph(&style("1"), "概况"),
        paragraph(&item(0), "Grind."),
        paragraph(&item(1), "Finely."),
        paragraph(&item(0), "Sift."),
        paragraph(&style("a4"), "产量"),
        format!("<w:tbl>{}{}</w:tbl>", row(["Year", "Sacks"]), row(["1911", "40"])),
        paragraph(&style("loop"), "End."),
    ];
    let document = file("download.bin", &docx(&body.concat())).unwrap();
    assert_eq!(
        document.text,
        "概况\n\n第一条 Grind.\n  - Finely.\n第二条 Sift.\n\n产量\n\nYear | Sacks\n1911 | 40\n\nEnd."
    );
    assert_eq!(places(&document), [("概况".into(), "概况"), ("产量".into(), "产量")]);
    let described = (&*document.title, document.author.as_deref(), document.published.as_deref());
    assert_eq!(described, ("Mills & ponds", Some("A. Thorne"), None));
}

#[test]
fn deleted_and_hidden_text_is_left_out_and_a_text_box_is_read_once() {
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("", "Boxed."));
    let body = format!(
        "<w:p>{}<w:del>{}</w:del><w:moveFrom>{}</w:moveFrom><w:ins>{}</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>?</w:t></w:r>\
         <w:r><mc:AlternateContent><mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback>\
         </mc:AlternateContent></w:r></w:p>",
        run("It is of "),
        run("elm."),
        run("ash."),
        run("oak.")
    );
    assert_eq!(file("a.docx", &docx(&body)).unwrap().text, "It is of oak.\n\nBoxed.");
}

#[test]
fn links_and_footnotes_can_be_kept_in_their_sentences() {
    let bytes = docx(&format!(
        r#"<w:p><w:hyperlink r:id="r1">{}</w:hyperlink>{}<w:r><w:fldChar w:fldCharType="begin"/>
        <w:instrText> HYPERLINK "https://oak.example/" </w:instrText><w:fldChar w:fldCharType="separate"/></w:r>{}
        <w:r><w:fldChar w:fldCharType="end"/></w:r>{}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>"#,
        run("The gate"),
        run(" is of "),
        run("oak"),
        run(".")
    ));
    let plain = file("a.docx", &bytes).unwrap();
    assert_eq!(plain.text, "The gate is of oak.\n\nSee the deed");
    assert_eq!(plain.links, ["https://deeds.example/", "https://mills.example/a_(b)", "https://oak.example/"]);
    assert_eq!(
        read(&bytes, &Origin { keep_links: true, ..Origin::default() }).unwrap().text,
        "[The gate](https://mills.example/a_%28b%29) is of [oak](https://oak.example/) (See [the deed](https://deeds.example/))."
    );
}

#[test]
fn slides_come_in_the_order_shown_with_their_tables_and_notes() {
    let words = |text: &str| format!("<a:p><a:r><a:t>{text}</a:t></a:r></a:p>");
    let shape =
        |kind: &str, text| format!(r#"<p:sp><p:nvSpPr><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr>{text}</p:sp>"#);
    let table = format!("<a:tbl><a:tr><a:tc>{}</a:tc><a:tc>{}</a:tc></a:tr></a:tbl>", words("1911"), words("40"));
    let order = r#"<p:presentation><p:sldIdLst><p:sldId id="7" r:id="r2"/><p:sldId id="8" r:id="r3"/>
        <p:sldId id="9" r:id="r1"/></p:sldIdLst></p:presentation>"#;
    let opening = shape("body", words("Pond") + &words("Wheel")) + &shape("title", words("Mills"));
    let slides = [("slide", "slides/1.xml"), ("slide", "slides/2.xml"), ("slide", "slides/blank.xml")];
    let bytes = zip(&[
        ("ppt/presentation.xml", order),
        ("ppt/_rels/presentation.xml.rels", &relations(&slides)),
        ("ppt/slides/1.xml", &format!("<p:sld>{table}</p:sld>")),
        ("ppt/slides/2.xml", &format!("<p:sld>{opening}</p:sld>")),
        ("ppt/slides/blank.xml", "<p:sld/>"),
        ("ppt/slides/_rels/1.xml.rels", &relations(&[("notesSlide", "../notes/1.xml")])),
        (
            "ppt/notes/1.xml",
            &format!("<p:notes>{}{}</p:notes>", shape("body", words("Pause.")), shape("sldNum", words("3"))),
        ),
    ]);
    let document = file("a.pptx", &bytes).unwrap();
    assert_eq!((&*document.title, &*document.text), ("Mills", "Mills\n\n- Pond\n- Wheel\n\n1911 | 40\n\nPause."));
    assert_eq!(places(&document), [("slide 1".into(), "Mills"), ("slide 3".into(), "1911 | 40")]);
}

#[test]
fn a_workbook_gives_its_sheets_with_real_dates_and_percentages() {
    let sheet = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let book = r#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets>
        <sheet name="产量" sheetId="1" r:id="r1"/><sheet name="Far" sheetId="2" r:id="r2"/></sheets></workbook>"#;
    let first = r#"<row r="1"><c r="A1" s="1"><v>45292</v></c><c r="B1" s="2"><v>0.07</v></c><c r="C1"><v>3</v></c></row>
        <row r="2"><c r="A2" t="inlineStr"><is><t>Total</t></is></c><c r="C2"><v>0.30000000000000004</v></c></row>"#;
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs></styleSheet>"#;
    let bytes = zip(&[
        ("_rels/.rels", &relations(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", book),
        (
            "xl/_rels/workbook.xml.rels",
            &relations(&[("worksheet", "worksheets/1.xml"), ("worksheet", "worksheets/2.xml")]),
        ),
        ("xl/styles.xml", styles),
        ("xl/worksheets/1.xml", &sheet(first)),
        (
            "xl/worksheets/2.xml",
            &sheet(r#"<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>2</v></c></row>"#),
        ),
    ]);
    let document = file("a.xlsx", &bytes).unwrap();
    assert_eq!(document.text, "产量\n\n2024-01-01 | 7% | 3\nTotal |  | 0.3\n\nFar\n\n1\n\n| 2");
    assert_eq!(places(&document), [("sheet 产量".into(), "产量"), ("sheet Far".into(), "Far")]);
}

fn epub(encrypted: &str) -> Vec<u8> {
    let package = r#"<package><metadata><dc:title>Mills</dc:title><dc:creator>A. Thorne</dc:creator>
        <dc:creator>李青</dc:creator><dc:date>1998</dc:date><dc:identifier>doi:10.1234/mills</dc:identifier></metadata>
        <manifest><item id="a" href="a.xhtml"/><item id="b" href="text/水%20磨+1.xhtml"/></manifest>
        <spine><itemref idref="b"/><itemref idref="a"/></spine></package>"#;
    zip(&[
        ("META-INF/container.xml", r#"<container><rootfile full-path="book/package.opf"/></container>"#),
        ("META-INF/encryption.xml", &format!(r#"<encryption><CipherReference URI="{encrypted}"/></encryption>"#)),
        ("book/package.opf", package),
        ("book/a.xhtml", "<html><head><title/></head><body><h1>Two</h1><p>It closed.</p></body></html>"),
        ("book/text/水 磨+1.xhtml", "<html><body><h1>One</h1><p>It opened.</p></body></html>"),
    ])
}

#[test]
fn a_book_follows_its_spine_and_is_refused_only_if_its_text_is_encrypted() {
    let document = file("a.epub", &epub("book/font.otf")).unwrap();
    assert_eq!(document.text, "One\n\nIt opened.\n\nTwo\n\nIt closed.");
    assert_eq!(places(&document), [("One".into(), "One"), ("Two".into(), "Two")]);
    let described = [Some(document.title), document.author, document.published, document.doi].map(Option::unwrap);
    assert_eq!(described, ["Mills", "A. Thorne; 李青", "1998", "10.1234/mills"]);
    assert_eq!(file("a.epub", &epub("book/a.xhtml")).unwrap_err().code(), "copy_protected");
}

#[test]
fn what_cannot_be_read_names_its_cause() {
    let ole = |stream: &str| {
        let mut bytes = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec();
        bytes.resize(1024, 0);
        bytes.extend(stream.encode_utf16().chain([0]).flat_map(u16::to_le_bytes));
        bytes
    };
    let whole = docx(&paragraph("", "Oak."));
    // The unpacked size of the only entry, as the directory declares it.
    let mut bomb = zip(&[("word/document.xml", "<w:document/>")]);
    let entry = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for (name, bytes, code) in [
        ("locked.docx", ole("EncryptedPackage"), "needs_password"),
        ("old.docx", ole("WordDocument"), "document_broken"),
        ("old.ppt", ole("PowerPoint Document"), "document_broken"),
        ("photos.zip", zip(&[("a.txt", "Oak.")]), "unsupported_content"),
        ("cut.docx", whole[..whole.len() / 2].into(), "document_broken"),
        ("zeros.docx", vec![0; 100], "document_broken"),
        ("unclosed.docx", docx("<w:p>"), "document_broken"),
        ("deep.docx", docx(&"<w:sdt>".repeat(100_000)), "document_broken"),
        ("empty.docx", docx(""), "no_text"),
        ("bomb.docx", bomb, "too_large"),
    ] {
        assert_eq!(file(name, &bytes).unwrap_err().code(), code, "{name}");
    }
}
