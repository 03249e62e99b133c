//! Office files, e-books, papers and scans, through the command.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::support::*;

const FACT: &str = "The sluice gate was rebuilt in oak in 1911.";

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in parts {
        archive.start_file(*path, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn docx() -> Vec<u8> {
    zip(&[("word/document.xml", &format!("<w:document><w:p><w:r><w:t>{FACT}</w:t></w:r></w:p></w:document>"))])
}

#[tokio::test]
async fn a_document_a_presentation_and_a_book_can_each_be_attached_and_cited() {
    let pptx = zip(&[
        ("ppt/presentation.xml", r#"<p:presentation><p:sldIdLst><p:sldId r:id="a"/></p:sldIdLst></p:presentation>"#),
        (
            "ppt/_rels/presentation.xml.rels",
            r#"<Relationships><Relationship Id="a" Type="slide" Target="1.xml"/></Relationships>"#,
        ),
        ("ppt/1.xml", &format!("<p:sld><p:sp><a:p><a:t>{FACT}</a:t></a:p></p:sp></p:sld>")),
    ]);
    let epub = zip(&[
        ("META-INF/container.xml", r#"<container><rootfile full-path="book.opf"/></container>"#),
        ("book.opf", r#"<package><item id="a" href="1.xhtml"/><itemref idref="a"/></package>"#),
        ("1.xhtml", &format!("<p>{FACT}</p>")),
    ]);
    for (name, bytes) in [("mill.docx", docx()), ("mill.pptx", pptx), ("mill.epub", epub)] {
        let model = Model::start([say("The sluice gate was rebuilt in oak in 1911 [1].")]).await;
        let app = App::with_model(&model);
        app.file(name, bytes);
        let turn = app.json(&["ask", "When was the sluice gate rebuilt?", "--attach", name]).await;
        assert!(model.heard("user")[0].contains(FACT), "{name}");
        assert_eq!(turn["sentences"][0]["verdict"], "supported", "{turn}");
    }
}

#[tokio::test]
async fn a_document_on_the_web_is_read_and_saved() {
    let site = Site::start().await;
    let url = site.put("/mill.docx", Page::Raw(200, "application/octet-stream", docx()));
    let found = App::new().tool("fetch_url", json!({ "url": url })).await;
    let text = found["text"].as_str().unwrap();
    assert!(text.contains(FACT) && text.contains("downloads/mill.docx"), "{text}");
}

#[tokio::test]
#[ignore = "needs LibreOffice; scripts/test runs it"]
async fn a_report_reads_the_same_in_every_format_and_its_table_can_be_queried() {
    let app = App::new();
    let table = "<table border=1 cellpadding=6><tr><th rowspan=2>Site<th colspan=2>Harvest<tr><th>Sown<th>Reaped\
        <tr><td rowspan=2>Upper<td>12<td>1,030<tr><td><td>19<tr><td>Lower<td>4<td>5</table>";
    app.file("farm.html", format!("<html><body><p>It holds 10<sup>6</sup> litres for <s>40</s> 55 euros.</p>{table}"));
    let expected = "It holds 10⁶ litres for 55 euros.\n\nSite | Harvest Sown | Harvest Reaped\nUpper | 12 | 1,030\nUpper |  | 19\nLower | 4 | 5";
    for format in ["docx", "doc", "rtf", "odt", "pdf"] {
        let mut office = tokio::process::Command::new("soffice");
        office.args(["--headless", "--infilter=HTML (StarWriter)", "--convert-to", format, "farm.html"]);
        assert!(office.current_dir(app.path("")).env_clear().envs(&app.env).output().await.unwrap().status.success());
        let name = format!("farm.{format}");
        assert_eq!(app.json(&["read", &name]).await["text"], expected, "{name}");
        let query =
            json!({ "query": r#"select sum("Harvest Reaped") from farm_table where Site = 'Upper'"# }).to_string();
        let summed = app.json(&["tool", "run_sql", &query, "--attach", &name]).await;
        assert!(summed["text"].as_str().unwrap().contains("> 1049"), "{summed}");
    }
}

/// These print their PDFs with Chromium, and watch processes through `/proc`.
#[cfg(target_os = "linux")]
mod printed {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    const CHINESE: &str = "水磨位于云岭县";

    async fn print(app: &App, name: &str, html: &str) {
        app.file("page.html", format!("<!doctype html><meta charset=utf-8>{html}"));
        let mut chromium = tokio::process::Command::new("chromium");
        chromium.args([
            "--headless",
            "--no-sandbox",
            "--no-pdf-header-footer",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ]);
        chromium.arg(format!("--user-data-dir={}", app.path("profile").display()));
        chromium.arg(format!("--print-to-pdf={}", app.path(name).display())).arg(app.path("page.html"));
        assert!(chromium.env_clear().envs(&app.env).output().await.unwrap().status.success());
    }

    async fn print_scan(app: &App) {
        let html = format!(
            "<canvas id=c width=2000 height=400 style='width:100%'></canvas><script>const x = c.getContext('2d');
             x.font = '56px \"Noto Sans CJK SC\"'; x.fillText('{FACT}', 50, 100); x.fillText('{CHINESE}，每天可以磨麦子三百斤。', 50, 300)</script>"
        );
        print(app, "scan.pdf", &html).await;
    }

    #[tokio::test]
    async fn a_paper_in_two_columns_gives_its_title_and_whole_sentences() {
        let app = App::new();
        let sentence = |n| {
            format!(
                "The well-known of\u{ad}fice of mill {n} filed its ex\u{ad}tra\u{ad}or\u{ad}di\u{ad}nary fig\u{ad}ures on the flow of the river."
            )
        };
        let english = (1..=16).map(sentence).collect::<Vec<_>>().join(" ");
        let chinese = format!("{CHINESE}，始建于清代，每天可以磨麦子三百斤。").repeat(6);
        let body = format!("<div style='columns:2;text-align:justify'><p>{english}<p lang=zh>{chinese}</div>");
        print(&app, "paper.pdf", &format!("<h1>A Survey of Mills</h1>{body}")).await;
        let read = app.json(&["read", "paper.pdf"]).await;
        assert_eq!(read["title"], "A Survey of Mills");
        // With some fonts a column ends with a sentence, and nothing tells whether its paragraph does.
        let text = read["text"].as_str().unwrap().replacen("river.\n\nThe", "river. The", 1);
        assert_eq!(text, format!("A Survey of Mills\n\n{}\n\n{chinese}", english.replace('\u{ad}', "")));
    }

    #[tokio::test]
    async fn a_late_page_of_a_long_table_is_read_by_its_number_and_comes_with_the_header() {
        let app = App::new();
        let rows: String = (1..=90).map(|n| format!("<tr><td>Mill {n}<td>{}<td>{}", 1700 + n, 3 * n)).collect();
        print(
            &app,
            "mills.pdf",
            &format!("<table cellpadding=8><thead><tr><th>Name<th>Built<th>Sacks</thead>{rows}</table>"),
        )
        .await;
        let arguments = json!({ "path": "uploads/mills.pdf", "pages": "3" }).to_string();
        let read = app.json(&["tool", "read_file", &arguments, "--attach", "mills.pdf"]).await;
        let text = read["text"].as_str().unwrap();
        let expected = ["> Name | Built | Sacks\n> …\n(page 3)\n> Mill ", "> Mill 60 | 1760 | 180", "pages 3 to 3 of"];
        assert!(expected.iter().all(|part| text.contains(part)), "{text}");
        assert!(!text.contains("Mill 5 |"), "{text}");
    }

    #[tokio::test]
    async fn a_chinese_name_is_whole_though_its_cell_wraps() {
        let app = App::new();
        let cells = "<td style='width:6em'>青溪水磨保护工程管理有限公司<td style='padding-left:4em'>境内法人";
        print(&app, "table.pdf", &format!("<table lang=zh><tr>{cells}</table>")).await;
        assert_eq!(app.json(&["read", "table.pdf"]).await["text"], "青溪水磨保护工程管理有限公司\n\n境内法人");
    }

    #[tokio::test]
    async fn a_scan_is_read_from_a_file_and_from_the_web_unless_ocr_is_off() {
        let app = App::new();
        print_scan(&app).await;
        let read = app.json(&["read", "scan.pdf"]).await;
        let text = read["text"].as_str().unwrap();
        assert!(text.contains(FACT) && text.contains(CHINESE), "{read}");

        let site = Site::start().await;
        let url =
            site.put("/scan.pdf", Page::Raw(200, "application/pdf", std::fs::read(app.path("scan.pdf")).unwrap()));
        let fetched = app.tool("fetch_url", json!({ "url": url })).await;
        assert!(fetched["text"].as_str().unwrap().contains(FACT), "{fetched}");

        let refused = app.with_settings("[library]\nocr = false").run(&["read", "scan.pdf"]).await;
        assert!(refused.stderr.contains("no text layer") && refused.stderr.contains("Tesseract"), "{}", refused.stderr);
    }

    #[tokio::test]
    async fn a_failing_tesseract_is_reported_and_a_stuck_one_ends_with_footnote() {
        let app = App::new();
        let (path, scratch) = (format!("{}:{}", app.path("bin").display(), app.env["PATH"]), app.path("scratch"));
        let app = app.with_env("PATH", &path).with_env("TMPDIR", scratch.to_str().unwrap());
        std::fs::create_dir(&scratch).unwrap();
        let install = |on_a_page: &str| {
            app.file("bin/tesseract", format!("#!/bin/sh\n[ \"$1\" = --list-langs ] && exec echo eng\n{on_a_page}\n"));
            std::fs::set_permissions(app.path("bin/tesseract"), PermissionsExt::from_mode(0o755)).unwrap();
        };
        app.file("scan.pdf", pdf_of(&["612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI".into()]));

        install("echo out of ink >&2; exit 1");
        let failed = app.run(&["read", "scan.pdf"]).await;
        assert!(
            failed.stderr.contains("Tesseract could not") && failed.stderr.contains("out of ink"),
            "{}",
            failed.stderr
        );

        install("exec tail -f \"$0\"");
        let mut reading = app.spawn(&["read", "scan.pdf"]);
        let at_work = || processes_with(app.path("bin/tesseract").to_str().unwrap()).len();
        eventually("Tesseract and its supervisor run", || at_work() == 2).await;
        reading.kill().await.unwrap();
        eventually("nothing is left", || at_work() == 0 && scratch.read_dir().unwrap().count() == 0).await;
    }
}
