//! Pictures and a PDF's cells, in the real window.

use serde_json::json;

use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver, xclip and Tesseract; scripts/test runs it"]
async fn a_pasted_picture_is_a_source_that_its_citation_opens() {
    let model =
        Model::start([say("The mill ground barley in three seasons [1]. The tallest bar is 640 sacks [1].")]).await;
    let app = App::with_model(&model);
    app.file("copied.png", picture_of("The mill ground barley in three seasons."));
    let window = Window::open(&app).await;
    let mut copy = tokio::process::Command::new("xclip");
    copy.args(["-quiet", "-selection", "clipboard", "-t", "image/png"]).arg(app.path("copied.png"));
    let _owner = copy.env("DISPLAY", window.display()).kill_on_drop(true).spawn().unwrap();
    window.click("@effort-picker").await;
    window.screenshot("effort").await;
    window.click("@effort-thorough").await;
    window.click("@question").await;
    window.press(&["ctrl+v"]).await;
    window.wait_for_text(".composer-attachments", "Pasted picture.png").await;
    window.screenshot("picture-pasted").await;
    window.ask("What does it show?").await;
    window.click("@turn[data-status=done] @mark[data-standing=from_picture]").await;
    window.wait_until("return document.querySelector('[data-testid=source-picture]')?.naturalWidth > 1000").await;
    window.screenshot("picture-cited").await;
    window.assert_accessible().await;
    assert!(model.requests()[0].to_string().contains("a thorough answer"));
    assert_eq!(app.path("data/pasted").read_dir().unwrap().count(), 0);
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_table_of_the_library_is_queried_and_a_cited_cell_is_marked_on_its_page() {
    let rows = [["Mill", "Sacks", "Hands"], ["Eling", "42", "7"], ["Thorrington", "35", "42"], ["Carew", "42", "42"]];
    let cells = rows.iter().zip(0..).flat_map(|(cells, row)| {
        let drawn =
            move |(text, column)| format!("BT /F1 10 Tf {} {} Td ({text}) Tj ET\n", 72 + 120 * column, 700 - 16 * row);
        cells.iter().zip(0..).map(drawn)
    });
    let model = Model::start([
        call("search_library", json!({ "query": "Carew sacks" })),
        call("run_sql", json!({ "query": "SELECT sum(Sacks) FROM doc1_table" })),
        say("Thorrington has 42 hands [1]."),
    ])
    .await;
    let app = App::with_model(&model);
    app.file("mills.pdf", pdf_of(&[cells.collect()]));
    app.json(&["library", "add", "mills.pdf"]).await;
    let window = Window::open(&app).await;
    window.ask("How many hands has Thorrington?").await;
    window.click("@turn[data-status=done] @citation").await;
    window.find("@page-mark").await;
    window.screenshot("cell-on-page").await;
    assert!(model.heard("tool")[1].contains("119"), "{:?}", model.heard("tool"));
    let places = "return [...document.querySelectorAll('[data-testid=page-mark]')]
        .map(({ style }) => [Math.round(parseFloat(style.left) * 6.12), Math.round(parseFloat(style.top) * 7.92)])";
    assert_eq!(window.run(places).await, json!([[312, 115]]));
}
