//! Scores a model inside Footnote over the offline web, the same model alone, and its choice of tool.
//!
//! `FOOTNOTE_BENCH_MODEL` names an entry of your own settings, whose key must be in `FOOTNOTE_KEY_…`. Without it
//! SmolLM2-1.7B-Instruct is used. `FOOTNOTE_BENCH_QUESTIONS` is how many questions to take, 40 unless given.
//! `FOOTNOTE_BENCH_SET` names the only set to take them from, and leaves out the choice of tool.
//! `FOOTNOTE_BENCH_VERBOSE` prints each answer.

use std::time::Instant;

use footnote_engine::Engine;
use serde_json::Value;

use crate::quotations::{has_whole_words, offline_web};
use crate::support::{App, Llama, Searx, TIDE_MILL};
use crate::{data, percent, text};

const SETS: [&str; 3] = ["squad", "hotpotqa", "cmrc-zh"];
/// Each line is the tool that should be called first, or "none", and a question. The labels are a model's.
const TOOL_CHOICE: &str = include_str!("tool-choice.tsv");
const KEY: &str = "sk-bench";

pub async fn run() {
    let count: usize = std::env::var("FOOTNOTE_BENCH_QUESTIONS").map_or(40, |count| count.parse().unwrap());
    let subject = Subject::start().await;
    let (mut inside, mut alone) = (Vec::new(), Vec::new());
    let only = std::env::var("FOOTNOTE_BENCH_SET").ok();
    let sets = only.as_deref().map_or(SETS.to_vec(), |set| vec![set]);
    for (position, set) in sets.iter().enumerate() {
        let (web, questions) = (offline_web(set).await, data(&format!("questions/{set}/questions")));
        let share = (count + sets.len() - 1 - position) / sets.len();
        let (app, bare) = (subject.app(&web, None), subject.app(&web, Some("pipeline")));
        let chosen = questions.iter().step_by((questions.len() / share.max(1)).max(1)).take(share);
        let (from, to) = (inside.len(), inside.len() + share.min(questions.len()));
        for question in chosen.clone() {
            inside.push(score(&app, question, &[]).await);
        }
        // These come afterwards, since they would push Footnote's prompt out of the server's cache.
        for question in chosen.clone() {
            // With no tool and no source, the pipeline only passes the question on.
            alone.push(score(&bare, question, &["--offline"]).await);
        }
        report(&format!("{set}, with Footnote"), &inside[from..to]);
        report(&format!("{set}, alone"), &alone[from..to]);
    }
    if only.is_none() {
        report("All, with Footnote", &inside);
        report("All, alone", &alone);
        choose_tools(&subject).await;
    }
}

pub struct Subject {
    /// The model's entry, as TOML keys and values.
    entry: Vec<(String, Value)>,
    key: Option<String>,
    _server: Option<Llama>,
}

impl Subject {
    pub async fn start() -> Self {
        let Ok(name) = std::env::var("FOOTNOTE_BENCH_MODEL") else {
            let mut command = std::process::Command::new(crate::llama::builds().join("llama-b0/llama-server"));
            let server = Llama::start_with(command.args(["-m", &crate::llama::model(), "-n", "128"]), KEY).await;
            let entry = vec![("url".into(), server.url.as_str().into()), ("name".into(), "smollm2".into())];
            return Self { entry, key: Some(KEY.into()), _server: Some(server) };
        };
        let models = Engine::open().unwrap().settings_view().await.settings.models;
        let model = serde_json::json!(models.get(&name).unwrap_or_else(|| panic!("the settings have no model {name}")));
        let entry = model.as_object().unwrap().clone().into_iter().filter(|(_, value)| !value.is_null()).collect();
        let variable =
            format!("FOOTNOTE_KEY_{}", name.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        Self { entry, key: std::env::var(variable).ok(), _server: None }
    }

    /// It has a data folder of its own, so that your history stays as it is, and no service but the offline web.
    fn app(&self, web: &Searx, tools: Option<&str>) -> App {
        let mut app = App::new().with_settings("only_sites = [\"127.0.0.1\"]").with_search(&web.url);
        for service in ["open-meteo", "open-meteo-archive", "open-meteo-geocoding"] {
            app = app.with_settings(&format!("[services.{service}]\nurl = \"{}\"", web.site.origin));
        }
        self.added_to(app, tools)
    }

    pub fn as_judge(&self) -> App {
        self.added_to(App::new().with_settings("[check]\nmodel = \"subject\""), None)
    }

    fn added_to(&self, mut app: App, tools: Option<&str>) -> App {
        let keys = self
            .entry
            .iter()
            .filter(|(key, _)| key != "tools" || tools.is_none())
            .map(|(key, value)| format!("{key} = {value}\n"));
        let entry: String = keys.chain(tools.map(|tools| format!("tools = \"{tools}\"\n"))).collect();
        app = app.with_settings(&format!("[models.subject]\n{entry}"));
        app.env.extend(self.key.clone().map(|key| ("FOOTNOTE_KEY_SUBJECT".into(), key)));
        app.env.extend(std::env::vars().filter(|(name, _)| name.to_uppercase().ends_with("_PROXY")));
        #[cfg(unix)]
        if entry.contains("protocol = \"local\"") {
            for folder in ["local-models", "llama.cpp"] {
                let own = Engine::open().unwrap().data_folder().join(folder);
                std::os::unix::fs::symlink(own, app.path("data").join(folder)).unwrap();
            }
        }
        app
    }
}

struct Score {
    is_right: bool,
    has_failed: bool,
    /// For each sentence that claims something, whether it was found in its source.
    sentences: Vec<bool>,
    tokens: [u64; 2],
    seconds: f64,
}

async fn score(app: &App, question: &Value, flags: &[&str]) -> Score {
    let began = Instant::now();
    let turn = app.json(&[&["ask", text(question, "question"), "--model", "subject"], flags].concat()).await;
    let said = turn["answer"].as_str().unwrap_or_default().to_lowercase();
    let mut answers =
        question["answers"].as_array().unwrap().iter().map(|answer| answer.as_str().unwrap().to_lowercase());
    let sentences = turn["sentences"].as_array().into_iter().flatten();
    let matches = |sentence: &Value| sentence["flags"].as_array().unwrap().contains(&"words_match".into());
    let claims = sentences.filter(|sentence| sentence["verdict"] != "unchecked" || matches(sentence));
    if std::env::var_os("FOOTNOTE_BENCH_VERBOSE").is_some() {
        println!("  {} {}\n    {said} {} {}", question["question"], question["answers"], turn["usage"], turn["error"]);
    }
    Score {
        is_right: answers.any(|answer| has_whole_words(&said, &answer)),
        has_failed: turn["status"] != "done",
        sentences: claims.map(|sentence| sentence["verdict"] == "supported" || matches(sentence)).collect(),
        tokens: ["input_tokens", "output_tokens"].map(|kind| turn["usage"][kind].as_u64().unwrap_or_default()),
        seconds: began.elapsed().as_secs_f64(),
    }
}

fn report(label: &str, scores: &[Score]) {
    let mean = |value: fn(&Score) -> f64| scores.iter().map(value).sum::<f64>() / scores.len() as f64;
    let count = |holds: fn(&&Score) -> bool| scores.iter().filter(holds).count();
    let sentences: Vec<bool> = scores.iter().flat_map(|score| score.sentences.clone()).collect();
    println!(
        "{label}: {} of {} right, {} failed; {} of {} sentences found; a question takes {:.0} + {:.0} tokens and {:.1} s",
        count(|score| score.is_right),
        scores.len(),
        count(|score| score.has_failed),
        sentences.iter().filter(|is_found| **is_found).count(),
        sentences.len(),
        mean(|score| score.tokens[0] as f64),
        mean(|score| score.tokens[1] as f64),
        mean(|score| score.seconds),
    );
}

async fn choose_tools(subject: &Subject) {
    let web = Searx::start(&TIDE_MILL).await;
    let (app, mut outcomes) = (subject.app(&web, None).with_settings("[limits]\nsteps = 1"), Vec::new());
    for (expected, question) in TOOL_CHOICE.lines().filter_map(|line| line.split_once('\t')) {
        let turn = app.json(&["ask", &question.replace("{page}", &web.site.url("/mill")), "--model", "subject"]).await;
        let chosen =
            turn["calls"][0]["tool"].as_str().unwrap_or(if turn["status"] == "done" { "none" } else { "a failure" });
        outcomes.push(chosen == expected && (expected == "none" || turn["calls"][0]["ok"] == true));
        if outcomes.last() == Some(&false) {
            println!("  {question} led to {chosen}, and not to a working {expected}");
        }
    }
    println!("Choice of tool, {} questions: {:.0}% right", outcomes.len(), percent(outcomes.iter().copied()));
}
