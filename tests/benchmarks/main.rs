//! The figures in `docs/`. Run through `scripts/bench`, which names the parts. The data is read from `../shared/data`.

#[cfg(target_os = "linux")]
mod answering;
mod claims;
mod fit;
mod grid;
mod instant;
mod judge;
mod labelled;
mod library;
mod llama;
mod made_up;
mod models;
mod quotations;
mod readings;
mod research;
mod sandbox;
mod searching;
mod speed;
#[allow(dead_code, unused_imports)]
#[path = "../integration/support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod tables;
#[cfg(target_os = "linux")]
mod window;

use std::time::Instant;

use serde_json::Value;

#[tokio::main]
async fn main() {
    let asked = |part: &str| std::env::args().any(|argument| argument == part);
    if asked("quotations") {
        quotations::run().await;
    }
    if asked("claims") || asked("local") {
        claims::run(asked("local"));
    }
    if asked("judge") {
        judge::score().await;
    }
    if asked("judge-tokens") {
        judge::tokens().await;
    }
    if asked("model") {
        models::run().await;
    }
    if asked("llama") {
        llama::run().await;
    }
    if asked("search") {
        searching::run().await;
    }
    if asked("documents") {
        let (count, misses) = support::document_misses(shared("documents").as_ref()).await;
        println!("Documents: {count} read, {} departures from what is expected {misses:?}", misses.len());
    }
    if asked("grid") {
        grid::run().await;
    }
    if asked("grid-model") {
        grid::with_model(&std::env::var("FOOTNOTE_BENCH_SERVER").expect("the address of a llama-server")).await;
    }
    if asked("library") {
        library::by_words().await;
    }
    if asked("library-scale") {
        library::scale().await;
    }
    if asked("meaning") {
        library::by_meaning().await;
    }
    if asked("research") {
        research::run().await;
    }
    if asked("sandbox") {
        sandbox::run().await;
    }
    if asked("speed") {
        speed::run();
    }
    #[cfg(target_os = "linux")]
    {
        use futures_util::FutureExt;
        let parts = [
            ("start", answering::start().boxed_local()),
            ("waiting", answering::waiting().boxed_local()),
            ("prompt", answering::prompt().boxed_local()),
            ("growth", answering::growth().boxed_local()),
            ("tables", tables::run().boxed_local()),
            ("window", window::start().boxed_local()),
            ("long", window::long().boxed_local()),
            ("streaming", window::streaming().boxed_local()),
        ];
        for (_, part) in parts.into_iter().filter(|(name, _)| asked(name)) {
            part.await;
        }
    }
}

fn shared(name: &str) -> String {
    format!("{}/../../../../shared/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The JSON Lines of a file under `../shared/data`.
fn data(name: &str) -> Vec<Value> {
    let path = shared(&format!("{name}.jsonl"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn text<'a>(line: &'a Value, field: &str) -> &'a str {
    line[field].as_str().unwrap()
}

fn percent(outcomes: impl IntoIterator<Item = bool>) -> f64 {
    let outcomes: Vec<bool> = outcomes.into_iter().collect();
    100.0 * outcomes.iter().filter(|outcome| **outcome).count() as f64 / outcomes.len() as f64
}

fn milliseconds(began: Instant) -> f64 {
    began.elapsed().as_secs_f64() * 1000.0
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
