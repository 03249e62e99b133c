//! What `search_web` adds to the waiting that cannot be avoided.

use std::time::Duration;

use axum::extract::Path;
use axum::http::HeaderMap;
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::support::{App, serve};

const DELAY: Duration = Duration::from_millis(300);

pub async fn run() {
    let (all_answer, one_hangs) = (time(false).await, time(true).await);
    let ratio = all_answer.div_duration_f64(2 * DELAY);
    println!(
        "search_web, a search and five pages of 300 ms each: {all_answer:?}, or {ratio:.2} times the search plus one page"
    );
    println!("With one page that never answers: {one_hangs:?}");
}

/// The call's own duration, in a new process.
async fn time(one_hangs: bool) -> Duration {
    let search = async |headers: HeaderMap| {
        tokio::time::sleep(DELAY).await;
        let hit = |page| json!({ "url": format!("http://{}/pages/{page}", headers["host"].to_str().unwrap()), "title": "Mill", "content": "A mill." });
        Json(json!({ "results": (0..5).map(hit).collect::<Value>() }))
    };
    let page = move |Path(page): Path<u32>| async move {
        tokio::time::sleep(if one_hangs && page == 0 { 100 * DELAY } else { DELAY }).await;
        Html(
            (0..200)
                .map(|day| format!("<p>On day {day} the wheel of mill {page} turned for five hours on each ebb.</p>"))
                .collect::<String>(),
        )
    };
    let app = App::new()
        .with_search(&serve(Router::new().route("/search", get(search)).route("/pages/{page}", get(page))).await);
    assert_eq!(app.tool("search_web", json!({ "query": "mill" })).await["sources"].as_array().unwrap().len(), 5);
    Duration::from_millis(app.stored_turns().await[0]["calls"][0]["ms"].as_u64().unwrap())
}
