//! Measures the reader on the public pages and feeds in `../shared/data`. See `docs/performance.md`.

mod score;

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use flate2::read::GzDecoder;
use footnote_reader::{Origin, read, read_feed};
use score::{Scorer, Summary};
use serde_json::{Map, Value};
use url::Url;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const PYTHON: &str = "FOOTNOTE_TRAFILATURA_PYTHON";

struct Page {
    id: String,
    bytes: Vec<u8>,
    origin: Origin,
    truth: String,
}

fn main() {
    let data = Path::new(CRATE).join("../../../../shared/data");
    if !data.is_dir() {
        return println!("Skipped: there is no ../shared/data.");
    }
    measure_pages(&data, "pages", Some("utf-8"));
    measure_pages(&data, "pages-zh", None);
    check_feeds(&data.join("feeds"));
}

fn measure_pages(data: &Path, set: &str, charset: Option<&str>) {
    let folder = data.join(set);
    let pages = load_pages(&folder, charset);
    let (documents, seconds) = fastest(|| {
        let start = Instant::now();
        let documents: Vec<_> = pages.iter().map(|page| read(&page.bytes, &page.origin)).collect();
        (documents, start.elapsed().as_secs_f64())
    });

    println!("{set}: {} pages", pages.len());
    let scorer = Scorer::new(set.ends_with("zh"));
    let mut scores = Vec::new();
    for (page, document) in pages.iter().zip(&documents) {
        if let Err(problem) = document {
            println!("  refused {}: {}", page.id, problem.code());
        }
        scores.push(scorer.score(document.as_ref().map_or("", |document| &document.text), &page.truth));
    }
    println!("  reader             {}  {seconds:.2} s", Summary::of(scores.iter()));
    println!("    tuning half      {}", Summary::of(scores.iter().step_by(2)));
    println!("    held-out half    {}", Summary::of(scores.iter().skip(1).step_by(2)));
    let authors = documents.iter().flatten().filter(|document| document.author.is_some()).count();
    let dates = documents.iter().flatten().filter(|document| document.published.is_some()).count();
    println!("    {authors} with an author, {dates} with a date");

    let Some(python) = env::var_os(PYTHON) else {
        return println!("  trafilatura skipped: set {PYTHON} to a Python that has it.");
    };
    let (run, theirs) = fastest(|| run_trafilatura(&python, &folder, charset));
    let score = |page: &Page| scorer.score(run["texts"][&page.id].as_str().unwrap(), &page.truth);
    let summary = Summary::of(pages.iter().map(score).collect::<Vec<_>>().iter());
    let version = run["version"].as_str().unwrap();
    println!("  trafilatura {version}  {summary}  {theirs:.2} s, {:.1} times as long", theirs / seconds);
}

/// The best of three runs, since other work on the machine only ever adds time.
fn fastest<T>(run: impl Fn() -> (T, f64)) -> (T, f64) {
    (0..3).map(|_| run()).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

/// In the order of their ids, which decides the half that each is in.
fn load_pages(folder: &Path, charset: Option<&str>) -> Vec<Page> {
    let content_type = charset.map_or("text/html".into(), |charset| format!("text/html; charset={charset}"));
    let load = |(id, label): (String, Value)| {
        let mut bytes = Vec::new();
        let file = fs::File::open(folder.join(format!("html/{id}.html.gz"))).unwrap();
        GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
        // Every page gets an address, so that a wall seen by mistake shows in the figures.
        let url = Url::parse(label["url"].as_str().unwrap_or("https://page.example/")).unwrap();
        let origin =
            Origin { name: id.clone(), url: Some(url), content_type: Some(content_type.clone()), ..Origin::default() };
        Page { id, bytes, origin, truth: label["text"].as_str().unwrap().into() }
    };
    let mut pages: Vec<Page> = load_json(&folder.join("truth.json")).into_iter().map(load).collect();
    pages.sort_by(|a, b| a.id.cmp(&b.id));
    pages
}

fn run_trafilatura(python: &OsStr, folder: &Path, charset: Option<&str>) -> (Value, f64) {
    let script = Path::new(CRATE).join("benches/reading/trafilatura_run.py");
    let mut python = Command::new(python);
    let output = python.arg(script).arg(folder).arg(charset.unwrap_or_default()).output().unwrap();
    assert!(output.status.success(), "trafilatura failed: {}", String::from_utf8_lossy(&output.stderr));
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    let seconds = run["seconds"].as_f64().unwrap();
    (run, seconds)
}

fn check_feeds(folder: &Path) {
    let expected = load_json(&folder.join("expected.json"));
    let mut passed = 0;
    for (name, label) in &expected {
        let bytes = fs::read(folder.join("files").join(name)).unwrap();
        let feed = read_feed(&bytes, &Origin { name: name.clone(), ..Origin::default() }).unwrap_or_default();
        let first = feed.entries.first().cloned().unwrap_or_default();
        let text = |key: &str| label[key].as_str().unwrap_or_default().trim();
        let found = (Some(feed.entries.len() as u64), &*feed.title, &*first.title, first.url.as_deref());
        let wanted = (label["entries"].as_u64(), text("feed_title"), text("first_title"), Some(text("first_link")));
        if found == wanted {
            passed += 1;
        } else {
            println!("  {name}: found {found:?}, expected {wanted:?}");
        }
    }
    println!("feeds: {passed} of {} as expected", expected.len());
    assert_eq!(passed, expected.len(), "some feeds were misread");
}

fn load_json(path: &Path) -> Map<String, Value> {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}
