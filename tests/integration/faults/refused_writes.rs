//! Single writes that fail, at moments that a seed seldom finds. A trigger refuses them.

use rusqlite::Connection;
use serde_json::{Value, json};

use super::scene::{Question, Scene};
use crate::support::*;

/// Until the trigger `refuse` is dropped.
async fn refusing(condition: &str) -> (Scene, Connection) {
    let mut scene = Scene::set(0).await;
    scene.warm_up().await;
    let history = Connection::open(scene.app.path("data/history.db")).unwrap();
    let trigger =
        format!("CREATE TRIGGER refuse BEFORE INSERT ON items WHEN {condition} BEGIN SELECT raise(ABORT, 'no'); END");
    history.execute_batch(&trigger).unwrap();
    (scene, history)
}

async fn research(scene: &mut Scene, session: Option<String>) -> Value {
    let question = Question { text: SUBJECT.into(), is_deep: true, session, ..scene.question() };
    scene.ask(question).await
}

#[tokio::test]
async fn a_turn_that_cannot_be_opened_leaves_neither_its_question_nor_an_empty_session() {
    let (mut scene, _) = refusing("new.entry ->> 'type' = 'research'").await;
    let turns = scene.app.stored_turns().await.as_array().unwrap().len();
    for session in [scene.session.clone(), None] {
        assert_eq!(research(&mut scene, session).await["error"]["code"], "database");
        assert_eq!(scene.app.json(&["history", "list"]).await.as_array().unwrap().len(), 1);
        assert_eq!(scene.app.stored_turns().await.as_array().unwrap().len(), turns);
    }
}

#[tokio::test]
async fn a_research_that_cannot_record_a_branch_fails_and_is_resumed() {
    let of_the_pond = "new.entry ->> '$.entry.type' = 'reply' AND new.entry ->> '$.entry.calls' LIKE '%millpond%'";
    let (mut scene, history) = refusing(of_the_pond).await;
    let failed = research(&mut scene, None).await;
    assert_eq!((&failed["status"], &failed["error"]["code"]), (&json!("failed"), &json!("database")), "{failed}");
    history.execute_batch("DROP TRIGGER refuse").unwrap();
    let resumed = scene.app.json(&["resume", failed["session"].as_str().unwrap(), "--yes"]).await;
    let has_searched = |turn: &Value| turn["calls"].to_string().contains("millpond");
    assert!(resumed["status"] == "done" && has_searched(&resumed) && !has_searched(&failed), "{resumed}");
}
