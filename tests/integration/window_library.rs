//! The library, in the real window.

use serde_json::json;

use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_folder_is_added_and_a_citation_leads_to_the_real_page_of_its_pdf() {
    let fact = "The sluice gate was rebuilt in oak in 1911.";
    let model =
        Model::start([call("search_library", json!({ "query": "sluice gate" })), say(&fact.replace('.', " [1]."))])
            .await;
    let app = App::with_model(&model).with_settings("[library]\nocr = false");
    let pages: Vec<&str> = (1..=40).map(|page| if page == 37 { fact } else { "Silt lies along the bank." }).collect();
    app.file("papers/survey.pdf", pdf(&pages));
    app.file("papers/scan.pdf", pdf(&[""]));
    app.file("papers/青溪水磨.md", format!("# 青溪水磨\n\n{}", TIDE_MILL[3].2));
    let window = Window::open(&app).await;
    window.click("@open-library").await;
    window.find("@library-empty").await;
    window.screenshot("library-empty").await;
    window.click("@library-add-folder").await;
    window.choose("Folder", &app.path("papers")).await;
    window.find("@library-root").await;
    window.find("@library-document").await;
    assert!(window.text("@library-unread").await.contains("scan.pdf"));
    window.screenshot("library").await;
    window.type_in("@library-search", "麦子").await;
    window.click("@library-hit").await;
    assert!(window.text("@evidence @passage").await.contains("三百斤"));
    window.screenshot("library-search").await;

    window.click("@new-session").await;
    window.click("@scope-library").await;
    window.ask("When was my sluice gate rebuilt?").await;
    window.click("@turn[data-status=done] @citation").await;
    window.find("@page-number[data-page='37']").await;
    window.find("@page-mark").await;
    assert!(window.text("@library-covered").await.contains("1 of your 3 documents; 1 could not be read"));
    assert!(!model.requests()[0]["tools"].to_string().contains("\"fetch_url\""));
    window.screenshot("library-page").await;
}
