//! The zip file around the document, and the parts that go with it.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::body::paragraph;
use super::images::Raster;
use super::numbering::Lists;
use crate::paper::Paper;
use crate::text::escape;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const NAMESPACES: [(&str, &str); 6] = [
    ("w", "wordprocessingml/2006/main"),
    ("m", "officeDocument/2006/math"),
    ("r", "officeDocument/2006/relationships"),
    ("wp", "drawingml/2006/wordprocessingDrawing"),
    ("a", "drawingml/2006/main"),
    ("pic", "drawingml/2006/picture"),
];
const STYLES: &str = include_str!("styles.xml");
const SECTION: &str = r#"<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1418" w:right="1418" w:bottom="1418" w:left="1418" w:header="709" w:footer="709" w:gutter="0"/></w:sectPr>"#;
const FOOTER: &str = r#"<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>"#;
const SEPARATORS: &str = r#"<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote><w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>"#;
const SETTINGS: &str = r#"<w:characterSpacingControl w:val="compressPunctuation"/><w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat><m:mathPr><m:mathFont m:val="Cambria Math"/></m:mathPr><w:themeFontLang w:val="en-US" w:eastAsia="zh-CN"/>"#;
/// With these, a system that lacks a font picks one of the same kind and script.
const FONTS: &str = r#"<w:font w:name="Calibri"><w:altName w:val="Carlito"/><w:charset w:val="00"/><w:family w:val="swiss"/><w:pitch w:val="variable"/></w:font><w:font w:name="DengXian"><w:altName w:val="Noto Sans CJK SC"/><w:charset w:val="86"/><w:family w:val="swiss"/><w:pitch w:val="variable"/></w:font><w:font w:name="Consolas"><w:charset w:val="00"/><w:family w:val="modern"/><w:pitch w:val="fixed"/></w:font>"#;

/// What the body refers to, gathered as it is written.
#[derive(Default)]
pub struct Annexes {
    /// Each is the runs of one note.
    pub footnotes: Vec<String>,
    pub images: Vec<Raster>,
    pub lists: Lists,
}

pub fn pack(paper: &Paper, title: &str, body: &str, annexes: &Annexes) -> ZipResult<Vec<u8>> {
    let note = |(runs, number): (&String, usize)| {
        format!(r#"<w:footnote w:id="{number}">{}</w:footnote>"#, paragraph("FootnoteText", "", runs))
    };
    let notes: String = annexes.footnotes.iter().zip(1..).map(note).collect();
    // The name of each, which is also that of its type and relationship, and its root element.
    let companions = [
        ("styles", "styles", STYLES.into()),
        ("numbering", "numbering", annexes.lists.definitions()),
        ("footnotes", "footnotes", format!("{SEPARATORS}{notes}")),
        ("settings", "settings", SETTINGS.into()),
        ("fontTable", "fonts", FONTS.into()),
        ("footer", "ftr", FOOTER.into()),
    ];
    let names = || companions.iter().map(|(name, ..)| *name);
    let images = || {
        (1..).zip(&annexes.images).map(|(number, image)| (number, format!("media/{number}.{}", image.extension), image))
    };
    let office = |kind: &str| format!("officeDocument/2006/relationships/{kind}");
    let links = names().map(|name| relationship(name, &office(name), &format!("{name}.xml")));
    let links =
        links.chain(images().map(|(number, path, _)| relationship(&format!("image{number}"), &office("image"), &path)));
    let top_links = [
        relationship("document", &office("officeDocument"), "word/document.xml"),
        relationship("core", "package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
    ];
    let mut texts = vec![
        ("[Content_Types].xml".to_owned(), content_types(names())),
        ("_rels/.rels".into(), relationships(top_links.concat())),
        ("docProps/core.xml".into(), properties(paper, title)),
        ("word/document.xml".into(), part("document", &format!("<w:body>{body}{SECTION}</w:body>"))),
        ("word/_rels/document.xml.rels".into(), relationships(links.collect())),
    ];
    texts.extend(companions.iter().map(|(name, root, content)| (format!("word/{name}.xml"), part(root, content))));

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in texts {
        zip.start_file(name, SimpleFileOptions::default())?;
        write!(zip, "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{text}")?;
    }
    for (_, path, image) in images() {
        zip.start_file(
            format!("word/{path}"),
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )?;
        zip.write_all(&image.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn part(root: &str, content: &str) -> String {
    let namespaces = NAMESPACES.map(|(prefix, path)| format!(r#" xmlns:{prefix}="{SCHEMAS}/{path}""#)).concat();
    format!("<w:{root}{namespaces}>{content}</w:{root}>")
}

fn relationship(id: &str, kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="{id}" Type="{SCHEMAS}/{kind}" Target="{target}"/>"#)
}

fn relationships(list: String) -> String {
    format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{list}</Relationships>"#)
}

fn content_types<'a>(companions: impl Iterator<Item = &'a str>) -> String {
    const VENDOR: &str = "application/vnd.openxmlformats";
    let images =
        ["png", "jpeg", "gif"].map(|kind| format!(r#"<Default Extension="{kind}" ContentType="image/{kind}"/>"#));
    let parts = companions.map(|name| (name, name)).chain([("document", "document.main")]).map(|(name, kind)| {
        format!(r#"<Override PartName="/word/{name}.xml" ContentType="{VENDOR}-officedocument.wordprocessingml.{kind}+xml"/>"#)
    });
    format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="{VENDOR}-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{}{}<Override PartName="/docProps/core.xml" ContentType="{VENDOR}-package.core-properties+xml"/></Types>"#,
        images.concat(),
        parts.collect::<String>(),
    )
}

fn properties(paper: &Paper, title: &str) -> String {
    format!(
        r#"<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title><dc:language>{}</dc:language></cp:coreProperties>"#,
        escape(title),
        paper.language_tag(),
    )
}
