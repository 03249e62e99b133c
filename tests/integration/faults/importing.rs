//! Whatever a seed has made is backed up and restored, and the restoring may be killed.

use std::time::Duration;

use serde_json::Value;
use tokio::time::sleep;

use super::scene::Scene;
use super::script;
use crate::support::*;

pub async fn comes_back_equal(app: &App, other: &App) {
    let (saved, backup) = (app.json(&["export", "--all", "-o", "all.zip", "--force"]).await, app.path("all.zip"));
    let restored = other.json(&["import", backup.to_str().unwrap()]).await;
    assert!(saved["ok"] == true && restored["ok"] == true, "{saved} {restored}");
    let originals = whole_record(app).await;
    for (restored, original) in whole_record(other).await.iter().zip(&originals) {
        // An older format's sample has verdicts that today's rules correct.
        if original["items"][0]["text"]
            .as_str()
            .is_none_or(|question| question.contains("127.0.0.1") || question.contains(SUBJECT))
        {
            assert_eq!(restored, original);
        }
    }
    assert_eq!(restored["sessions"].as_array().unwrap().len(), originals.len());
}

pub async fn kill(scene: &mut Scene) {
    let (other, backup) = (App::new(), scene.app.path("all.zip"));
    scene.app.json(&["export", "--all", "-o", "all.zip"]).await;
    let mut child = other.spawn(&["import", backup.to_str().unwrap()]);
    while !other.path("data/unfinished").exists() && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1)).await;
    }
    sleep(Duration::from_millis(60).mul_f64(scene.rng.f64().powi(2))).await;
    let _ = child.kill().await;
    for listed in other.json(&["history", "list"]).await.as_array().unwrap() {
        assert_eq!(whole_record(&other).await, whole_record(&scene.app).await);
        other.run(&["history", "delete", listed["session"].as_str().unwrap()]).await;
    }
    assert!(!other.has_stored(script::notes(1).lines().next().unwrap()), "a stopped import has left a copy");
    comes_back_equal(&scene.app, &other).await;
    assert_ne!(other.stored_turns().await, Value::Null);
}
