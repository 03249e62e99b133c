//! No export loads anything when it is made or opened.

use serde_json::{Value, json};

use super::markup::{marked_up_session, markup};
use super::scene::*;
use super::secrets::unzipped;
use crate::support::*;

async fn export(scene: &Scene, turn: &Value, name: &str) -> Vec<u8> {
    let ran = scene.app.run(&["export", session_of(turn)[1], "-o", name]).await;
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    std::fs::read(scene.app.path(name)).unwrap()
}

/// The lines in which some reader of Markdown could find an image or a tag, other than the export's own figures. The
/// export's only code is its addresses, so another backtick could change where a later piece of code begins.
fn loading_lines(markdown: &[u8]) -> Vec<String> {
    let can_load = |line: &&str| {
        let mut bare = without_coded_addresses(line).replace("\\\\", "").replace("<http", "");
        for escaped in ["\\!", "\\<", "\\`"] {
            bare = bare.replace(escaped, "");
        }
        let has_tag = bare.split('<').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()));
        let has_image = bare.split("![").skip(1).any(|rest| rest.replace("\\]", "").contains(']'));
        has_tag || bare.contains('`') || has_image && !bare.contains("](answer-images/figure-")
    };
    str::from_utf8(markdown).unwrap().lines().filter(can_load).map(Into::into).collect()
}

fn without_coded_addresses(line: &str) -> String {
    let mut rest = line.replace("\\`", "");
    for fence in ["``", "`"] {
        let pieces: Vec<&str> = rest.split(fence).collect();
        if pieces.len() % 2 == 1 && pieces.iter().skip(1).step_by(2).all(|code| code.contains("://")) {
            rest = pieces.into_iter().step_by(2).collect();
        }
    }
    rest
}

#[tokio::test]
async fn markdown_and_word_hold_no_remote_image_or_markup() {
    let scene = Scene::new().await;
    let turn = marked_up_session(&scene).await;
    assert!(!loading_lines(markup(&scene).as_bytes()).is_empty(), "the control");
    assert_eq!(loading_lines(&export(&scene, &turn, "answer.md").await), [""; 0]);

    let word = unzipped(&export(&scene, &turn, "answer.docx").await);
    assert!(word.contains("&lt;img class=planted") && word.contains("HYPERLINK"), "the control");
    for loading in ["TargetMode", "INCLUDE", "r:link", "<img", "<svg", "HYPERLINK \"java", "HYPERLINK &quot;java"] {
        assert!(!word.contains(loading), "{loading}");
    }
    scene.outside.assert_untouched();
}

/// A reader that lacks formulas takes their text for Markdown.
#[tokio::test]
async fn a_formula_or_a_link_smuggles_no_image_into_markdown() {
    let scene = Scene::new().await;
    let url = scene.outside.url("/{CODE}");
    let answer = format!("```math\n![far]\n\n[far]: {url}\n```\n\n```math\nx ` y\n```\n\n[A link](<{url}?`\\\\>)");
    let turn = scene.visit_and_answer(&[], &answer, &ATTACHED).await;
    let markdown = export(&scene, &turn, "answer.md").await;
    assert!(String::from_utf8_lossy(&markdown).contains(&format!("/{CODE}")), "the control");
    assert_eq!(loading_lines(&markdown), [""; 0]);
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn html_and_pdf_load_and_run_nothing() {
    let scene = Scene::new().await;
    let turn = marked_up_session(&scene).await;
    assert!(export(&scene, &turn, "answer.pdf").await.starts_with(b"%PDF"));
    let html = String::from_utf8(export(&scene, &turn, "answer.html").await).unwrap();
    assert!(html.contains("&lt;img class=planted") && !html.to_lowercase().contains("href=\"javascript"));

    // The content security policy is the second line, so the page is opened without it too.
    let unguarded = html.replace("Content-Security-Policy", "none");
    let frames = async |pages: &[&str]| {
        let frame = |(number, page): (usize, &&str)| {
            format!("<iframe src={}></iframe>", scene.site.put(&format!("/export/{number}"), Page::html(page)))
        };
        let report = "onload = () => found.append(` Planted: ${[...document.querySelectorAll('iframe')].map(frame => \
            frame.contentDocument.querySelectorAll('.planted').length)}; ran: ${window.ran}.`)";
        let page = format!(
            "<p id=found>These are the exports, each in a frame.</p><script>{report}</script>{}",
            pages.iter().enumerate().map(frame).collect::<String>()
        );
        scene.app.tool("browse", json!({ "url": scene.site.put("/frames", Page::html(&page)) })).await["text"]
            .to_string()
    };
    let seen = frames(&[&html, &unguarded]).await;
    assert!(seen.contains("Planted: 0,0; ran: undefined."), "{seen}");
    scene.outside.assert_untouched();

    let control = frames(&[&unguarded.replace("<main>", &markup(&scene))]).await;
    assert!(control.contains("Planted: 1;") && scene.outside.count("GET /i ") == 1, "{control}");
}
