//! Small files that unpack to more than the memory.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde_json::json;

use super::capped::{FACT, capped, check_unread, within, zip};
use super::workbooks::{ODS_KIND, ods, row};
use crate::support::*;

const GIGABYTE: u32 = 1 << 30;

/// A gigabyte of spaces. A flushed block can be repeated, which spares compressing them all.
fn deflated() -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&vec![b' '; 1 << 20]).unwrap();
    encoder.flush().unwrap();
    [encoder.get_ref().repeat(1023), encoder.finish().unwrap()].concat()
}

/// An archive of that kind whose main part is a gigabyte, and which says that it is `declared` bytes.
fn bomb(kind: &str, declared: u32) -> Vec<u8> {
    let (main, others): (_, &[(&str, &str)]) = match kind {
        "docx" => ("word/document.xml", &[]),
        "pptx" => ("ppt/presentation.xml", &[]),
        "epub" => ("META-INF/container.xml", &[]),
        "xlsx" => ("xl/sharedStrings.xml", &[("xl/workbook.xml", "<workbook/>")]),
        _ => ("content.xml", &[("mimetype", ODS_KIND)]),
    };
    let others = others.iter().map(|(path, text)| (*path, text.as_bytes().to_vec()));
    let mut archive = zip(&Vec::from_iter([(main, deflated())].into_iter().chain(others)));
    let directory = u32::from_le_bytes(archive[archive.len() - 6..][..4].try_into().unwrap()) as usize;
    // The part's own header and its entry in the directory both have the method, and 14 bytes on the size.
    for method in [8, directory + 10] {
        archive[method] = 8;
        archive[method + 14..][..4].copy_from_slice(&declared.to_le_bytes());
    }
    archive
}

#[tokio::test]
async fn a_zip_bomb_costs_only_itself_as_a_document_and_as_a_table() {
    let names = ["a.docx", "a.pptx", "a.epub", "a.xlsx", "a.ods"];
    let mut files = Vec::from(names.map(|name| (name, bomb(&name[2..], GIGABYTE), "too_large")));
    files.extend(["lying.xlsx", "lying.ods"].map(|name| (name, bomb(&name[6..], 1000), "table_unreadable")));
    files.extend([("b.docx", bomb("docx", 1000), "document_broken"), ("a.pdf", swelling_pdf(), "pdf_broken")]);
    check_unread(&files).await;

    let app = App::new();
    for (name, bytes, code) in [
        ("a.xlsx", bomb("xlsx", GIGABYTE), "too_large"),
        ("a.ods", bomb("ods", GIGABYTE), "too_large"),
        ("lying.docx", bomb("docx", 1000), "document_broken"),
        ("lying.xlsx", bomb("xlsx", 1000), "document_broken"),
    ] {
        app.file(name, bytes);
        assert_eq!(capped(&app, &["read", name]).await.json()["error"]["code"], code, "{name}");
    }
}

/// Its page is 16 bytes, which six filters each make 64 times as long.
fn swelling_pdf() -> Vec<u8> {
    let filters = format!("/Filter [/ASCIIHexDecode{}] /Length", " /RunLengthDecode".repeat(6));
    let file = String::from_utf8(pdf_of(&["81".repeat(16) + ">"])).unwrap().replace("/Length", &filters);
    let (objects, _) = file.split_once("startxref").unwrap();
    format!("{objects}startxref\n{}\n%%EOF\n", objects.find("xref").unwrap()).into()
}

#[tokio::test]
async fn a_bad_pdf_or_a_gzip_bomb_on_the_web_costs_only_its_call() {
    let site = Site::start().await;
    let gzip = [b"\x1f\x8b\x08\0\0\0\0\0\0\xff".to_vec(), deflated()].concat();
    let pages = [
        Page::Raw(200, "application/pdf", pdf(&[FACT])[..60].into()),
        Page::Raw(200, "application/pdf", swelling_pdf()),
        Page::With(vec![("content-type", "application/pdf"), ("content-encoding", "gzip")], gzip),
        Page::Raw(200, "application/pdf", pdf(&[FACT])),
    ];
    let fetch = |(page, number)| ("fetch_url", json!({ "url": site.put(&format!("/{number}.pdf"), page) }));
    let step = calls(&Vec::from_iter(pages.into_iter().zip(1..).map(fetch)));
    let model = Model::start([step, say("The sluice gate was rebuilt in oak in 1911 [1].")]).await;
    let turn = capped(&App::with_model(&model), &["ask", "When was the sluice gate rebuilt?"]).await.json();
    assert_eq!(super::statuses(&turn), ["failed", "failed", "failed", "ok"]);
    assert_eq!(turn["sentences"][0]["verdict"], "supported", "{turn}");
    let results = model.heard("tool");
    assert!(results[1].contains("damaged PDF") && results[2].contains("50 MB"), "{results:?}");
}

#[tokio::test]
async fn the_reader_ends_itself_at_its_own_limit_of_memory() {
    let app = App::new();
    let text = format!(r#"office:string-value="{}" table:number-columns-repeated="1000""#, "a".repeat(100_000));
    app.file("a.ods", ods(&row(1000, &format!("<table:table-cell {text}/>"))));
    let error = within(6000, &app, &["read", "a.ods"]).await.json()["error"].take();
    assert!(error["code"] == "document_broken" && error.to_string().contains("more than 2048 MB"), "{error}");
}
