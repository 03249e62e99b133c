//! The library: how often the answer is among the first passages, and what a large one costs.

use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use footnote_engine::Engine;
use footnote_protocol::library::Indexing;
use serde_json::Value;

use crate::quotations::has_whole_words;
use crate::support::{App, install_embedder, test_cache};
use crate::{data, percent, text};

const SETS: [&str; 3] = ["squad", "cmrc-zh", "hotpotqa"];

pub async fn by_words() {
    for set in SETS {
        let app = App::new();
        let engine = indexed(&app.path(""), set).await;
        println!("Library, {set}, by words: {}", recall(&engine, set).await);
    }
}

/// The libraries are kept in the tests' cache, since embedding them takes many minutes.
pub async fn by_meaning() {
    for set in SETS {
        let folder = test_cache().join(format!("library-{set}"));
        install_embedder(&folder.join("data")).await;
        let engine = indexed(&folder, set).await;
        let (left, began) = (OnceLock::new(), Instant::now());
        let count = |step| {
            if let Indexing::Embedding { progress } = step {
                left.get_or_init(|| progress.total - progress.done);
            }
        };
        engine.library.embed_passages(&count).await.unwrap();
        // The vectors stay in the cache, so only the first run has a time.
        if let Some(&passages) = left.get() {
            println!("Library, {set}: {:.0?} for each of {passages} passages", began.elapsed() / passages as u32);
        }
        println!("Library, {set}, by words and meaning: {}", recall(&engine, set).await);
    }
}

/// Each document is a Markdown file that is named after its title.
async fn indexed(folder: &Path, set: &str) -> Engine {
    for document in data(&format!("questions/{set}/docs")) {
        let name = format!("{}.md", text(&document, "title").replace('/', " "));
        let path = folder.join("documents").join(text(&document, "id")).join(name.trim_start_matches('.'));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text(&document, "text")).unwrap();
    }
    let engine = Engine::open_at(&folder.join("data"), env!("CARGO_BIN_EXE_footnote").as_ref()).unwrap();
    engine.library.add(&folder.join("documents")).await.unwrap();
    engine.library.read_changes(false, &drop).await.unwrap();
    engine
}

async fn recall(engine: &Engine, set: &str) -> String {
    let mut ranks = Vec::new();
    for question in data(&format!("questions/{set}/questions")) {
        let answers = question["answers"].as_array().unwrap().iter().filter_map(Value::as_str).map(str::to_lowercase);
        let hits = engine.library.find(text(&question, "question"), 5).await.unwrap();
        let answers_it =
            |passage: &str| answers.clone().any(|answer| has_whole_words(&passage.to_lowercase(), &answer));
        ranks.push(hits.iter().position(|hit| answers_it(&hit.text)));
    }
    let (five, first) =
        (percent(ranks.iter().map(Option::is_some)), percent(ranks.iter().map(|rank| *rank == Some(0))));
    format!("the answer is in the top five for {five:.1}% of {} questions (in the first, {first:.1}%)", ranks.len())
}

/// Documents of about 5,000 characters, drawn from the English sets' paragraphs, so that words are as common as in prose.
pub async fn scale() {
    let documents = ["squad", "hotpotqa"].map(|set| data(&format!("questions/{set}/docs"))).concat();
    let paragraphs: Vec<&str> = documents.iter().flat_map(|document| text(document, "text").split("\n\n")).collect();
    let mut random = fastrand::Rng::with_seed(8);
    for count in [1000, 10_000] {
        let app = App::new();
        for number in 0..count {
            let drawn: Vec<&str> = (0..8).map(|_| paragraphs[random.usize(..paragraphs.len())]).collect();
            app.file(&format!("documents/{}/{number}.txt", number / 100), drawn.join("\n\n"));
        }
        let began = Instant::now();
        let mut child = app.spawn(&["library", "add", "documents"]);
        let (status, mut megabytes) = (format!("/proc/{}/status", child.id().unwrap()), 0);
        while child.try_wait().unwrap().is_none() {
            let report = std::fs::read_to_string(&status).unwrap_or_default();
            let peak =
                report.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
            megabytes = peak.map_or(megabytes, |kilobytes: u64| kilobytes / 1000);
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        let (indexing, engine) = (began.elapsed(), app.engine());
        assert_eq!(engine.library.view().await.unwrap().documents, count);
        let began = Instant::now();
        engine
            .library
            .read_changes(false, &|indexing| panic!("an unchanged file was read: {indexing:?}"))
            .await
            .unwrap();
        let recheck = began.elapsed();
        let mut times = Vec::new();
        for question in ["squad", "hotpotqa"].map(|set| data(&format!("questions/{set}/questions"))).concat() {
            let began = Instant::now();
            engine.library.find(text(&question, "question"), 8).await.unwrap();
            times.push(began.elapsed());
        }
        times.sort();
        let [median, slow, slowest] = [50, 95, 100].map(|share| times[(times.len() - 1) * share / 100]);
        println!(
            "Library of {count}: indexed in {indexing:.1?} with {megabytes} MB; rechecked in {recheck:.0?}; \
             a search takes {median:.0?} (95th percentile {slow:.0?}, slowest {slowest:.0?})"
        );
    }
}
