//! What is kept, and how it comes out again.

use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_running_session_is_busy_and_a_killed_one_is_interrupted_and_goes_on() {
    let site = Site::start().await;
    let model =
        Model::start([call("fetch_url", json!({ "url": site.put("/slow", Page::NeverAnswers) })), say("Going on.")])
            .await;
    let app = App::with_model(&model);
    let mut child = app.spawn(&["ask", "Read it"]);
    eventually("the page is asked for", || !site.visits("/slow").is_empty()).await;
    let turn = app.stored_turns().await[0].take();
    assert_eq!(turn["status"], "running");
    assert_eq!(app.follow_up(&turn, "Hurry").await["error"]["code"], "session_busy");

    child.kill().await.unwrap();
    assert_eq!(app.stored_turns().await[0]["status"], "interrupted");
    assert_eq!(app.follow_up(&turn, "Go on").await["answer"], "Going on.");
}

#[tokio::test]
async fn commands_that_start_together_all_get_their_session() {
    let app = App::new();
    let sums: Vec<String> = (1..=6).map(|n| format!("{n}*7")).collect();
    let turns = futures_util::future::join_all(sums.iter().map(|sum| app.ask(sum))).await;
    assert!(turns.iter().all(|turn| turn["status"] == "done"), "{turns:?}");
    assert_eq!(app.json(&["history", "list"]).await.as_array().unwrap().len(), 6);
}

#[tokio::test]
async fn exports_keep_chinese_formulas_and_references_and_overwrite_nothing() {
    let site = Site::start().await;
    let url = site.put("/qingxi", Page::article("青溪水磨", "青溪水磨始建于1821年。"));
    let model = Model::start([
        call("fetch_url", json!({ "url": url })),
        say("青溪水磨始建于**1821年**【1】。"),
        say("Energy is \\(E = mgh\\) <img src=x> [9].\n\n[1]: https://other.example"),
    ])
    .await;
    let app = App::with_model(&model);
    let turn = app.follow_up(&app.ask("水磨是哪年建的？").await, "And its energy?").await;
    let session = turn["session"].as_str().unwrap();

    assert_eq!(app.run(&["export", session, "--format", "md", "-o", "out.md"]).await.code, 0);
    let markdown = app.read("out.md");
    assert!(
        markdown.starts_with(
            "# 水磨是哪年建的？\n\n青溪水磨始建于**1821年**[^1]。\n\n*1 句中有 1 句在来源中找到*\n\n# And"
        ),
        "{markdown}"
    );
    assert!(
        markdown.contains("Energy is $E = mgh$ \\<img src=x> *(9: 没有这个来源)*.")
            && !markdown.contains("other.example")
    );
    assert!(markdown.contains(&format!("[^1]: 青溪水磨, <{url}> (")));

    let as_json = ["export", session, "--format", "json", "-o", "out.md"];
    assert_eq!((&app.json(&as_json).await["error"]["code"], app.read("out.md")), (&json!("file_exists"), markdown));
    app.run(&[&as_json[..], &["--force"]].concat()).await;
    let archive: footnote_protocol::record::Archive = serde_json::from_str(&app.read("out.md")).unwrap();
    assert_eq!((archive.version, &*archive.snapshots[0].text), (1, "青溪水磨始建于1821年。"));
}

#[tokio::test]
async fn deleting_a_session_removes_its_text_and_no_other() {
    let app = App::new();
    app.file("notes.txt", "The gate code is swordfish.");
    let (kept, doomed) = (app.ask("6*7").await, app.json(&["ask", "The gate code?", "--attach", "notes.txt"]).await);
    assert!(app.has_stored("swordfish"));
    assert_eq!(app.run(&["history", "delete", doomed["session"].as_str().unwrap()]).await.code, 0);
    assert!(!app.has_stored("swordfish"));
    assert_eq!(app.stored_turns().await, Value::from(vec![kept]));
}
