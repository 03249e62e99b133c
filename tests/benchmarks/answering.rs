//! What the command adds to a model's and the web's own time, and to the model's prompt.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};
use fastrand::Rng;
use serde_json::{Value, json};
use tokio::process::Command;

use crate::instant::{self, call, has_result, text};
use crate::support::{App, Llama, Page, Site, link_prepared_python, program, serve};
use crate::{made_up, median, milliseconds};

const ROUNDS: usize = 11;
const NONE: Duration = Duration::ZERO;

pub async fn start() {
    let url = instant::model(NONE, NONE, |request| {
        let (said, is_peer) = (request["messages"].to_string(), request["tools"].to_string().contains("final_answer"));
        match (said.contains("56088") || said.contains("56,088"), is_peer) {
            (false, _) => call("calculate", json!({ "expression": "123*456" })),
            (true, true) => call("final_answer", json!({ "answer": "It is 56088." })),
            (true, false) => text("It is 56088 [1]."),
        }
    })
    .await;
    let (app, question) = (instant::app(&url), "What is 123 times 456?");
    let python = std::env::var("FOOTNOTE_SMOLAGENTS_PYTHON").expect("scripts/bench installs smolagents");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/benchmarks/smolagents_run.py");
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(measure(&app, &program("footnote"), &["ask", question], "It is 56088").await);
        theirs.push(measure(&app, python.as_ref(), &[script, &url, question], "It is 56088").await);
    }
    let [(ms, mb), (peer_ms, peer_mb)] = [ours, theirs].map(medians);
    println!(
        "Start to the answer of a one-tool question: {ms:.0} ms in {mb:.0} MB; smolagents {peer_ms:.0} ms in {peer_mb:.0} MB"
    );
    println!("  {:.1} times as fast (target 35), in {:.2} of the memory (target 0.5)", peer_ms / ms, mb / peer_mb);
}

pub async fn waiting() {
    let [thinking, search_time, page_time, pace] = [600, 800, 500, 20].map(Duration::from_millis);
    const SENTENCES: usize = 8;
    let page_text = |page| made_up::prose(&mut Rng::with_seed(page), 200, false);
    let answer: String = page_text(0).split_inclusive(". ").take(SENTENCES).collect::<String>().replace(". ", " [1]. ");
    let words: Vec<Value> = answer.split_inclusive(' ').map(|word| json!({ "content": word })).collect();
    // Each reply ends with two more events, at the same pace.
    let unavoidable = 2 * thinking + search_time + page_time + pace * (words.len() as u32 + 3);
    let query = page_text(0)[..40].to_owned();
    let url = instant::model(thinking, pace, move |request| {
        if has_result(request) {
            Box::new(words.clone().into_iter())
        } else {
            call("search_web", json!({ "query": query }))
        }
    });
    let search = move |headers: HeaderMap| async move {
        tokio::time::sleep(search_time).await;
        let host = headers["host"].to_str().unwrap();
        let hit = |page| json!({ "url": format!("http://{host}/pages/{page}"), "title": "Page", "content": page_text(page)[..200] });
        Json(json!({ "results": (0..5).map(hit).collect::<Value>() }))
    };
    let page = move |axum::extract::Path(page): axum::extract::Path<u64>| async move {
        let (html, ()) = tokio::join!(
            async { format!("<p>{}", page_text(page).replace("\n\n", "<p>")) },
            tokio::time::sleep(page_time)
        );
        Html(html)
    };
    let (url, web) =
        tokio::join!(url, serve(Router::new().route("/search", get(search)).route("/pages/{page}", get(page))));
    let mut times = Vec::new();
    for _ in 0..5 {
        // A folder of its own keeps the search from being cached. The first question in it sets it up.
        let app = instant::app(&url).with_search(&web);
        app.tool("calculate", json!({ "expression": "1" })).await;
        let began = Instant::now();
        let turn = app.ask("What does it say?").await;
        times.push(milliseconds(began));
        let pages = turn["sources"].as_array().unwrap().iter().filter(|source| source["kind"] == "page").count();
        assert_eq!((pages, &turn["sentences"][0]["verdict"]), (5, &json!("supported")), "{turn}");
    }
    let (ms, floor) = (median(times), unavoidable.as_secs_f64() * 1000.0);
    println!(
        "Search, five pages, answer and check: {ms:.0} ms, {:.3} times the {floor:.0} ms of waiting (target 1.05)",
        ms / floor
    );
}

/// Counted by SmolLM2's tokenizer, whose small vocabulary needs more tokens than a hosted model's.
pub async fn prompt() {
    let (heard, llama) = (Arc::<Mutex<Value>>::default(), Llama::start("key").await);
    let keep = heard.clone();
    let url = instant::model(NONE, NONE, move |request| {
        *keep.lock().unwrap() = request.clone();
        text("Hello.")
    })
    .await;
    for (size, context, target) in [("every built-in tool", 128_000, 2500), ("a small model", 7000, 800)] {
        let app =
            App::new().with_model_at(&url).with_settings(&format!("tools = \"native\"\ncontext_tokens = {context}"));
        let app = app.with_search(&url).with_env("FOOTNOTE_KEY_WOLFRAM", "key");
        app.file(
            "data/settings.toml",
            app.read("data/settings.toml").replace("[web]", "[web]\napi_hosts = [\"127.0.0.1\"]"),
        );
        let with_catalogues = "[\"searxng\", \"openalex\", \"arxiv\", \"hn\"]";
        app.file("data/settings.toml", app.read("data/settings.toml").replace("[\"searxng\"]", with_catalogues));
        app.file("notes/mill.md", "The mill closed in 1957.");
        link_prepared_python(&app.path("data")).await;
        app.json(&["library", "add", "notes"]).await;
        app.ask("Hello").await;
        let request = heard.lock().unwrap().take();
        let content = format!("{}{}", request["messages"][0]["content"].as_str().unwrap(), request["tools"]);
        let (tools, tokens) = (request["tools"].as_array().unwrap().len(), llama.count_tokens(&content).await);
        println!(
            "Prompt and tools for {size}: {tools} tools, {} characters, {tokens} tokens (target {target})",
            content.len()
        );
    }
}

pub async fn growth() {
    let site = Site::start().await;
    let mut random = Rng::with_seed(1);
    let mut article =
        |page| site.put(&format!("/{page}"), Page::article("Page", &made_up::prose(&mut random, 200, false)));
    let pages: Vec<String> = (0..200).map(&mut article).collect();
    let mut reading = Vec::new();
    for count in [20, 200] {
        let arguments: Vec<&str> = ["read"].into_iter().chain(pages[..count].iter().map(String::as_str)).collect();
        reading.push(repeated(&App::new(), &arguments, &pages[count - 1]).await);
    }
    report("Reading 20 and 200 pages", &reading);

    let (mut showing, mut asking) = (Vec::new(), Vec::new());
    for turns in [20, 200] {
        let (app, session) = long_session(turns).await;
        showing.push(repeated(&app, &["history", "show", &session], "Sacks").await);
        asking.push(repeated(&app, &["ask", "And then?", "--session", &session], "Sacks").await);
    }
    report("Showing a session of 20 and 200 turns", &showing);
    report("One more question in it", &asking);

    let (mut indexing, mut listing, mut searching) = (Vec::new(), Vec::new(), Vec::new());
    for sessions in [1000, 10_000] {
        let (app, word) = (made_up::history(sessions).await, made_up::word(300, false));
        indexing.push(measure(&app, &program("footnote"), &["history", "search", &word], &word).await);
        listing.push(repeated(&app, &["history", "list"], "copy000001").await);
        searching.push(repeated(&app, &["history", "search", &word], &word).await);
    }
    report("Indexing 1,000 and 10,000 sessions, once", &indexing);
    report("Listing them all", &listing);
    report("Searching them", &searching);
}

/// The model writes an answer of several blocks to each question, and the first has an attachment to cite.
pub async fn long_session(turns: usize) -> (App, String) {
    let app = instant::app(&instant::model(NONE, NONE, |_| text(&made_up::answer(&mut Rng::new()))).await);
    app.file("notes.txt", made_up::prose(&mut Rng::with_seed(1), 40, false));
    let first = app.json(&["ask", "Question 1", "--attach", "notes.txt"]).await;
    for turn in 2..=turns {
        assert_eq!(app.follow_up(&first, &format!("Question {turn}")).await["status"], "done");
    }
    (app, first["session"].as_str().unwrap().into())
}

fn report(work: &str, figures: &[(f64, f64)]) {
    let [(ms, mb), (more_ms, more_mb)] = figures else { panic!("two sizes") };
    println!("{work}: {ms:.0} and {more_ms:.0} ms, {:.1} times (target 12); {mb:.0} and {more_mb:.0} MB", more_ms / ms);
}

async fn repeated(app: &App, arguments: &[&str], expected: &str) -> (f64, f64) {
    let mut runs = Vec::new();
    for _ in 0..5 {
        runs.push(measure(app, &program("footnote"), arguments, expected).await);
    }
    medians(runs)
}

fn medians(runs: Vec<(f64, f64)>) -> (f64, f64) {
    let (times, sizes) = runs.into_iter().unzip();
    (median(times), median(sizes))
}

/// The milliseconds from its start to its end, and its peak memory in MB as GNU time reports it.
async fn measure(app: &App, program: &Path, arguments: &[&str], expected: &str) -> (f64, f64) {
    let (mut command, began) = (Command::new("/usr/bin/time"), Instant::now());
    command.args(["-f", "%M"]).arg(program).args(arguments).env_clear().envs(&app.env).current_dir(app.path(""));
    let output = command.output().await.expect("GNU time is missing; scripts/bench installs it");
    let (ms, [stdout, stderr]) =
        (milliseconds(began), [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes)));
    assert!(output.status.success() && stdout.contains(expected), "{stdout}{stderr}");
    (ms, stderr.lines().last().unwrap().parse::<f64>().unwrap() * 1.024e-3)
}
