//! With no model set up: sums and quotations.

use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn sums_are_calculated() {
    let app = App::new();
    for (question, answer) in [
        ("123*456", "`123*456` = **56088** [1]"),
        ("3 mph to m/s", "`3 mph to m/s` = **1.34112 m / s** [1]"),
        ("3万 * 15%是多少？", "`30000 * 15%` = **4500** [1]"),
    ] {
        assert_eq!(app.ask(question).await["answer"], answer);
    }
    assert_eq!(app.ask("3 kg + 2 m").await["error"]["code"], "units_mismatch");
    assert_eq!(app.ask("Who built the mill?").await["error"]["code"], "nothing_to_quote");
}

#[tokio::test]
async fn questions_get_cited_quotations_from_a_real_search() {
    let searx = Searx::start(&TIDE_MILL).await;
    let app = App::new().with_search(&searx.url);
    for (question, right) in [
        ("Who built the tide mill at Harrowmere?", "Agnes Thorne"),
        ("How much water does the mill pond hold?", "42,000 cubic metres"),
        ("How many cars does the Ember ferry carry?", "twelve cars"),
        ("青溪水磨 哪一年停用？", "1976年"),
    ] {
        let turn = app.ask(question).await;
        let answer = turn["answer"].as_str().unwrap();
        let (lead, best) = (answer.lines().next().unwrap(), answer.lines().nth(2).unwrap());
        assert!(lead.contains(if question.is_ascii() { "quotations" } else { "原文引用" }), "{answer}");
        assert!(answer.contains(right) && best.starts_with("> ") && best.ends_with(']'), "{answer}");
    }
    let nothing = app.ask("zyzzyva").await;
    assert_eq!(
        (&nothing["answer"], &nothing["sources"]),
        (&json!("Nothing was found that fits the question. Try other words."), &json!([]))
    );
}

#[tokio::test]
async fn a_quoted_source_cannot_forge_a_citation_or_markup() {
    let app = App::new();
    app.file("wiki.txt", "The mill closed in 1957.[7] It cost $5 or <b>$6</b>.");
    let turn = app.json(&["ask", "When did the mill close?", "--attach", "wiki.txt"]).await;
    let sentences = turn["sentences"].as_array().unwrap();
    assert!(sentences.iter().all(|sentence| sentence["sources"] != json!([7])));
    assert_eq!(sentences.last().unwrap()["text"], "It cost $5 or <b>$6</b>.");
}

#[tokio::test]
async fn the_readme_s_example_prints_what_the_readme_says() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
    let file = format!("{root}/examples/lighthouse.md");
    let ran = App::new().run(&["ask", "How far can the light be seen?", "--attach", &file, "--offline"]).await;
    assert!(ran.stdout.contains("nautical miles"));
    let readme = std::fs::read_to_string(format!("{root}/README.md")).unwrap().replace("\r\n", "\n");
    assert!(readme.contains(&ran.stdout), "{}", ran.stdout);
}
