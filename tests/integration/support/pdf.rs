use std::path::Path;

use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::App;

/// A PDF with one line of ASCII on each page. An empty line makes a page with a grey box and no text.
pub fn pdf(pages: &[&str]) -> Vec<u8> {
    let drawing = |line: &&str| match *line {
        "" => "0.5 g 72 72 400 600 re f".into(),
        line => format!("BT /F1 10 Tf 72 600 Td ({line}) Tj ET"),
    };
    pdf_of(&pages.iter().map(drawing).collect::<Vec<_>>())
}

/// A PDF with the given drawing instructions on each page.
pub fn pdf_of(pages: &[String]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 5 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", pages.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>".into(),
        "<< /Title (The mill survey) /Author (A. Thorne) >>".into(),
    ];
    for drawing in pages {
        let resources = "/MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >>";
        objects.push(format!("<< /Type /Page /Parent 2 0 R {resources} /Contents {} 0 R >>", objects.len() + 2));
        objects.push(format!("<< /Length {} >>\nstream\n{drawing}\nendstream", drawing.len()));
    }
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), String::from("0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R /Info 4 0 R >>\nstartxref\n{start}\n%%EOF\n");
    format!("{file}xref\n0 {size}\n{table}{trailer}").into()
}

/// A PNG file that shows one line of ASCII over three bars.
pub fn picture_of(line: &str) -> Vec<u8> {
    let bars = "0.2 0.4 0.7 rg 72 420 90 120 re 192 420 90 200 re 312 420 90 160 re f 0 g";
    let page = pdf_of(&[format!("{bars} BT /F1 20 Tf 72 680 Td ({line}) Tj ET")]);
    footnote_reader::draw_page(page, "", 1, &[]).unwrap().png
}

/// How many files the public set in `folder` has, and each way in which `footnote read` departs from what it expects.
pub async fn document_misses(folder: &Path) -> (usize, Vec<String>) {
    let files: Map<String, Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let folded = |text: &Value| text.as_str().unwrap().nfkc().filter(|c| !c.is_whitespace()).collect::<String>();
    let (app, mut misses) = (App::new().with_settings("[library]\nocr = false"), Vec::new());
    for (name, expected) in &files {
        let path = folder.join("files").join(name).display().to_string();
        let mut read = app.json(&["read", &path]).await;
        let outcome = read["error"]["code"].as_str().unwrap_or("text").replace("no_text_layer", "no_text");
        misses.extend((expected["outcome"] != outcome).then(|| format!("{name}: {outcome}")));
        if let Some(password) = expected["password"].as_str() {
            let wrong = app.json(&["read", &path, "--password", &format!("{password}x")]).await;
            misses.extend((wrong["error"]["code"] != "wrong_password").then(|| format!("{name}: {wrong}")));
            read = app.json(&["read", &path, "--password", password]).await;
        }
        let text = folded(&read["text"]);
        let absent = expected["phrases"].as_array().unwrap().iter().filter(|phrase| !text.contains(&folded(phrase)));
        misses.extend(absent.map(|phrase| format!("{name}: {phrase}")));
    }
    (files.len(), misses)
}
