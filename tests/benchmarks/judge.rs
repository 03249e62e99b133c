//! Scores a model of your own settings as the judge, and measures what judging an answer costs.
//!
//! `FOOTNOTE_BENCH_MODEL` names the model's entry, as for `scripts/bench model`. `FOOTNOTE_BENCH_CLAIMS` is how many
//! sentences to take of each set, 40 unless given.

use footnote_evidence::markdown::escape;
use serde_json::{Value, json};

use crate::labelled::{self, Labelled, report};
use crate::models::Subject;
use crate::support::{App, Llama, Model, say};
use crate::{data, percent, text};

pub async fn score() {
    let count: usize = std::env::var("FOOTNOTE_BENCH_CLAIMS").map_or(40, |count| count.parse().unwrap());
    let mut items: Vec<Labelled> = Vec::new();
    for item in labelled::all() {
        let taken = items.iter().filter(|other| other.file == item.file && other.is_supported == item.is_supported);
        if taken.count() < count.div_ceil(2) {
            items.push(item);
        }
    }
    let subject = Subject::start().await;
    let app = subject.as_judge();
    let mut verdicts: Vec<Value> = Vec::new();
    // One run of the command has a deadline, which a slow model would miss on the whole list.
    for some in items.chunks(10) {
        let lines: Vec<String> =
            some.iter().map(|item| json!({ "claim": item.claim, "source": item.source }).to_string()).collect();
        app.file("claims.jsonl", lines.join("\n"));
        let ran = app.run(&["check", "claims.jsonl", "--json"]).await;
        eprint!("{}", ran.stderr);
        verdicts.extend(ran.stdout.lines().map(|line| line.parse::<Value>().unwrap()));
    }
    report("With the model as judge", &items, |at| verdicts[at]["verdict"] == "supported");
    let is_settled = |line: &&Value| {
        line["verdict"] == "supported"
            || line["flags"].as_array().unwrap().iter().any(|flag| flag == "number" || flag == "quote")
    };
    let open = verdicts.iter().filter(|line| line["method"] == "model" || !is_settled(line));
    println!(
        "\nIt gave a verdict on {:.0}% of the sentences that it was asked about",
        percent(open.map(|line| line["method"] == "model"))
    );
}

/// Twenty sentences that people wrote, each citing one of eight long pages.
pub async fn tokens() {
    const PAGES: usize = 8;
    let supported = data("claims/wice").into_iter().filter(|line| line["label"] == "supported");
    let lines: Vec<Value> = supported
        .filter(|line| text(line, "source").len() > 4000 && !text(line, "claim").contains(". "))
        .take(20)
        .collect();
    let sentences =
        lines.iter().enumerate().map(|(at, line)| format!("{} [{}]", escape(text(line, "claim")), at % PAGES + 1));
    let model = Model::start([say(&sentences.collect::<Vec<_>>().join("\n\n")), say("S1: unsupported")]).await;
    let app = App::new().with_model_at(&model.url).with_settings("[check]\nrepair = false");
    let mut arguments = vec!["ask".to_owned(), "What do these pages say?".into()];
    let mut bytes = 0;
    for page in 0..PAGES {
        let whole =
            lines.iter().skip(page).step_by(PAGES).map(|line| text(line, "source")).collect::<Vec<_>>().join("\n\n");
        bytes += whole.len();
        app.file(&format!("{page}.txt"), whole);
        arguments.extend(["--attach".into(), format!("{page}.txt")]);
    }
    app.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).await;
    let request = [model.heard("system"), model.heard("user")].concat().concat();
    let asked = request.split("\nSentences\n").nth(1).unwrap().lines().filter(|line| line.starts_with('S')).count();
    let reply: String = (1..=asked).map(|number| format!("S{number}: supported P{number} P{}\n", number + 1)).collect();
    let tokens = Llama::start("sk-bench").await.count_tokens(&(request + &reply)).await;
    println!(
        "Judging {asked} of {} sentences over {PAGES} pages of {} kB each: {tokens} tokens",
        lines.len(),
        bytes / PAGES / 1000
    );
}
