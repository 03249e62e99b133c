//! Pictures as sources: what a model is sent, and what the check makes of its answer.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};

use crate::support::*;

const FACT: &str = "The sluice gate was rebuilt in oak in 1911.";
const BY_EYE: &str = "The tallest bar reaches 640 sacks [1].";
const NO_OCR: &str = "[library]\nocr = false";

fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    bytes
}

/// The files that a Chat Completions request carries.
fn sent(request: &Value) -> Vec<Vec<u8>> {
    let parts = request["messages"].as_array().unwrap().iter().filter_map(|message| message["content"].as_array());
    let addresses = parts.flatten().filter_map(|part| part["image_url"]["url"].as_str());
    addresses.map(|address| BASE64_STANDARD.decode(address.split_once(";base64,").unwrap().1).unwrap()).collect()
}

fn standings(turn: &Value) -> Value {
    turn["sentences"].as_array().unwrap().iter().map(|one| json!([one["verdict"], one["flags"]])).collect()
}

async fn ask_about(app: &App, name: &str) -> Value {
    app.json(&["ask", "What does it show?", "--attach", name, "--offline"]).await
}

#[tokio::test]
#[ignore = "needs Tesseract; scripts/test runs it"]
async fn its_text_is_checked_and_a_figure_read_by_eye_is_never_found() {
    let answer = format!("{} {BY_EYE} The sluice gate was rebuilt in oak in 1922 [1].", FACT.replace('.', " [1]."));
    let model = Model::start([say(&answer)]).await;
    let app = App::with_model(&model);
    app.file("gate.png", picture_of(FACT));
    let turn = ask_about(&app, "gate.png").await;
    let expected = json!([["supported", []], ["unchecked", ["from_picture"]], ["unsupported", ["conflict", "number"]]]);
    assert_eq!((standings(&turn), &turn["sources"][0]["kind"]), (expected, &json!("picture")), "{turn}");

    let (session, restored) = (turn["session"].as_str().unwrap(), App::new());
    assert!(app.run(&["export", session, "--format", "md"]).await.stdout.contains("Read from the picture"));
    restored.file("export.json", app.run(&["export", session, "--format", "json"]).await.stdout);
    restored.json(&["import", "export.json"]).await;
    let engine = restored.engine();
    let imported = engine.sessions.open(session).unwrap();
    assert_eq!(json!(imported.turns[0].sentences[1].flags), json!(["from_picture", "imported"]));
    assert!(engine.sessions.picture(session, imported.sources[0].picture.as_ref().unwrap()).is_ok());
}

#[tokio::test]
async fn a_photograph_is_sent_upright_and_small_and_without_its_metadata() {
    let turned = b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0at Harrowmere";
    let plain = encoded(&RgbImage::new(3136, 800), ImageFormat::Jpeg);
    let model = Model::answering(|_| say(BY_EYE)).await;
    let app = App::with_model(&model).with_settings(NO_OCR);
    app.file("photo.JPG", [&plain[..2], &[0xff, 0xe1, 0, turned.len() as u8 + 2], turned, &plain[2..]].concat());
    app.file("still.gif", encoded(&RgbImage::new(30, 20), ImageFormat::Gif));
    app.file("misnamed.png", encoded(&RgbImage::new(50, 40), ImageFormat::WebP));
    for (name, size) in [("photo.JPG", (400, 1568)), ("still.gif", (30, 20)), ("misnamed.png", (50, 40))] {
        let turn = ask_about(&app, name).await;
        assert_eq!(standings(&turn), json!([["unchecked", ["from_picture"]]]), "{turn}");
        let bytes = sent(&model.requests().pop().unwrap()).remove(0);
        assert_eq!(image::load_from_memory(&bytes).unwrap().into_rgb8().dimensions(), size);
        assert!(!String::from_utf8_lossy(&bytes).contains("Harrowmere"));
    }
}

#[tokio::test]
async fn each_protocol_carries_a_picture_in_its_own_form() {
    for (dialect, pointer, opening) in [
        ("openai", "/messages/1/content/2/image_url/url", "data:image/png;base64,iVBOR"),
        ("responses", "/input/1/content/1/image_url", "data:image/png;base64,iVBOR"),
        ("anthropic", "/messages/0/content/2/source/data", "iVBOR"),
        ("ollama", "/messages/1/images/0", "iVBOR"),
    ] {
        let provider = Provider::start(dialect).await;
        let app = App::new().with_settings(&provider.entry(true)).with_settings("vision = true").with_settings(NO_OCR);
        let app = app.with_settings("[check]\njudge = false");
        let app = app.with_env(&format!("FOOTNOTE_KEY_{}", dialect.to_uppercase()), PROVIDER_KEY);
        app.file("a.png", encoded(&RgbImage::new(9, 9), ImageFormat::Png));
        app.json(&["ask", "Two sums, please.", "--model", dialect, "--attach", "a.png"]).await;
        assert_eq!(provider.refusals(), [""; 0], "{dialect}");
        for request in &provider.accepted()[..2] {
            assert!(request.pointer(pointer).and_then(Value::as_str).unwrap().starts_with(opening), "{dialect}");
        }
    }
}

#[tokio::test]
#[ignore = "needs Tesseract; scripts/test runs it"]
async fn a_model_that_cannot_see_gets_the_text_and_no_credit_for_the_rest() {
    let refusals = [(400, "unknown variant `image_url`"), (500, "image input is not supported - hint: mmproj")];
    for (status, refusal) in refusals {
        let model = Model::answering(move |request| match sent(request).len() {
            0 => say(BY_EYE),
            _ => Turn::Refuse(status, None, json!({ "error": { "message": refusal } })),
        });
        let model = model.await;
        let app = App::with_model(&model);
        app.file("gate.png", picture_of(FACT));
        let turn = ask_about(&app, "gate.png").await;
        assert_eq!(standings(&turn), json!([["unsupported", ["number"]]]), "{turn}");
        assert!(turn["notice"].as_str().unwrap().contains("cannot see pictures"));
        let heard = &model.heard("user")[0];
        assert!(heard.contains(FACT) && heard.contains("You cannot see picture [1]") && model.requests().len() == 2);
    }
}

#[tokio::test]
async fn a_model_looks_at_a_page_of_a_pdf_that_is_attached_in_the_library_or_on_the_web() {
    let (site, report) = (Site::start().await, pdf(&["The first page.", FACT]));
    let url = site.put("/report.pdf", Page::Raw(200, "application/pdf", report.clone()));
    for (argument, value) in [("path", "uploads/report.pdf"), ("document", "doc1"), ("url", &url)] {
        let source = if argument == "path" { "[2]" } else { "[1]" };
        let answer = format!("{} {BY_EYE}", FACT.replace('.', " [1].")).replace("[1]", source);
        let model = Model::start([call("look_at", json!({ argument: value, "page": 2 })), say(&answer)]).await;
        let app = App::with_model(&model);
        app.file("report.pdf", &report);
        app.json(&["library", "add", "report.pdf"]).await;
        let attached: &[&str] = if argument == "path" { &["--attach", "report.pdf"] } else { &[] };
        let turn = app.json(&[&["ask", &format!("What is on page 2 of {url}?")], attached].concat()).await;
        assert_eq!(standings(&turn), json!([["supported", []], ["unchecked", ["from_picture"]]]), "{turn}");
        assert_eq!(turn["sources"].as_array().unwrap().last().unwrap()["title"], "report.pdf, p. 2");
        assert_eq!(Vec::from_iter(model.requests().iter().map(|request| sent(request).len())), [0, 1]);
    }
}

#[tokio::test]
#[ignore = "needs Tesseract; scripts/test runs it"]
async fn a_downloaded_picture_has_text_and_one_that_the_model_made_has_none() {
    let (site, app) = (Site::start().await, App::new());
    let url = site.put("/gate.png", Page::Raw(200, "image/png", picture_of(FACT)));
    let fetched = app.tool("fetch_url", json!({ "url": url })).await;
    let session = fetched["session"].as_str().unwrap();
    std::fs::write(app.engine().sessions.workspace(session).unwrap().join("plot.png"), picture_of("It was in 1922."))
        .unwrap();
    for (path, has_text) in [("downloads/gate.png", true), ("plot.png", false)] {
        let seen = app.json(&["tool", "look_at", &json!({ "path": path }).to_string(), "--session", session]).await;
        let text = seen["text"].as_str().unwrap();
        assert!(text.contains("(a picture") && text.contains(" in 19") == has_text, "{seen}");
    }
}

#[tokio::test]
async fn a_picture_makes_the_session_private() {
    let site = Site::start().await;
    let model = Model::start([call("fetch_url", json!({ "url": site.url("/seen") })), say("No.")]).await;
    let app = App::with_model(&model).with_settings(NO_OCR);
    app.file("a.png", encoded(&RgbImage::new(9, 9), ImageFormat::Png));
    let turn = app.json(&["ask", "What is it?", "--attach", "a.png"]).await;
    assert_eq!((&turn["calls"][0]["status"], site.visits("seen").len()), (&json!("refused"), 0));
}

#[tokio::test]
async fn a_huge_or_broken_picture_is_refused_by_its_cause() {
    let noise = RgbImage::from_fn(200, 200, |x, y| image::Rgb([(x * y) as u8, (x ^ y) as u8, 0]));
    let [png, jpeg, mut huge] =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif].map(|kind| encoded(&noise, kind));
    huge[6..10].fill(0xff);
    let app = App::new();
    for (name, bytes, code) in [
        ("huge.gif", &huge[..], "picture_too_large"),
        ("cut.png", &png[..png.len() / 2], "picture_broken"),
        ("cut.jpg", &jpeg[..jpeg.len() / 2], "picture_broken"),
        ("empty.webp", b"", "picture_broken"),
        ("page.png", b"<html>Not found</html>", "picture_broken"),
    ] {
        app.file(name, bytes);
        assert_eq!(ask_about(&app, name).await["error"]["code"], code, "{name}");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs conda-forge; scripts/test runs it"]
async fn text_recognition_is_installed_and_removed_as_a_part() {
    let app = App::new().with_conda_forge().with_env("PATH", "");
    app.file("gate.png", picture_of(FACT));
    let read = async || app.json(&["read", "gate.png"]).await;
    assert_eq!(read().await["error"]["code"], "no_text_layer");
    assert_eq!(app.json(&["setup", "ocr"]).await["error"]["code"], "download_not_confirmed");
    let installed = app.json(&["setup", "ocr", "--yes"]).await;
    assert!(read().await["text"].as_str().is_some_and(|text| text.contains(FACT)), "{installed}");
    app.json(&["setup", "ocr", "--remove"]).await;
    assert_eq!(read().await["error"]["code"], "no_text_layer");
}

#[tokio::test]
#[ignore = "needs LibreOffice and Tesseract; scripts/test runs it"]
async fn slides_are_read_in_every_format_and_their_pictures_are_found() {
    let spaces = ["office", "drawing", "text"].map(|name| {
        format!(r#"xmlns:{}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0""#, name.replace("drawing", "draw"))
    });
    let frame = |inside: &str| format!(r#"<draw:frame svg:width="12cm" svg:height="15cm">{inside}</draw:frame>"#);
    let words = frame("<draw:text-box><text:p>The mill closed in 1957.</text:p></draw:text-box>");
    let picture = BASE64_STANDARD.encode(picture_of(FACT));
    let picture = frame(&format!("<draw:image><office:binary-data>{picture}</office:binary-data></draw:image>"));
    let app = App::new();
    app.file(
        "talk.fodp",
        format!(
            r#"<?xml version="1.0"?><office:document {} xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
            office:mimetype="application/vnd.oasis.opendocument.presentation"><office:body><office:presentation>
            <draw:page>{words}</draw:page><draw:page>{picture}</draw:page></office:presentation></office:body></office:document>"#,
            spaces.join(" ")
        ),
    );
    for format in ["ppt", "pptx", "odp"] {
        let mut convert = tokio::process::Command::new("soffice");
        convert.args(["--headless", "--convert-to", format, "talk.fodp"]).current_dir(app.path(""));
        assert!(convert.env_clear().envs(&app.env).output().await.unwrap().status.success());
        let name = format!("talk.{format}");
        assert_eq!(app.json(&["read", &name]).await["text"], "The mill closed in 1957.", "{name}");
        let arguments = json!({ "path": format!("uploads/{name}") }).to_string();
        let seen = app.json(&["tool", "look_at", &arguments, "--attach", &name]).await;
        let text = seen["text"].as_str().unwrap();
        let is_shown = text.contains(&format!("{name}, picture 1, slide 2")) && text.contains(FACT);
        assert!(if format == "ppt" { seen["error"]["code"] == "no_such_picture" } else { is_shown }, "{seen}");
    }
}

#[tokio::test]
#[ignore = "needs Tesseract; scripts/test runs it"]
async fn a_chart_s_title_neither_finds_nor_refuses_what_its_bars_show() {
    let model =
        Model::start([say("The mill in the north ground about 42 sacks [1]. The mill ground sacks [1].")]).await;
    let app = App::with_model(&model);
    app.file("chart.png", picture_of("The mill ground 134 sacks in 2023"));
    let by_eye = json!(["unchecked", ["from_picture"]]);
    assert_eq!(standings(&ask_about(&app, "chart.png").await), json!([by_eye, by_eye]));
}
