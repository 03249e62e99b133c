//! A data folder with its model and its site, the turns that are asked of it, and all that they showed.

use std::process::Stdio;
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::process::{Child, Command};

use super::script;
use super::wire::Wire;
use crate::support::*;

pub const KEY: &str = "sk-faults-7d02";

pub struct Scene {
    pub app: App,
    pub rng: Rng,
    pub model: Model,
    pub model_wire: Wire,
    pub site_wire: Wire,
    /// Where the next question goes.
    pub session: Option<String>,
    pub shown: Vec<Shown>,
    /// Of the last turn that was left in peace, as the span in which a fault may come.
    pub turn_time: Duration,
    site: Site,
    questions: usize,
}

#[derive(Clone)]
pub struct Question {
    pub number: usize,
    pub text: String,
    pub is_deep: bool,
    pub attachment: Option<&'static str>,
    pub session: Option<String>,
}

/// What the user saw of one turn.
pub struct Shown {
    pub question: Question,
    /// The calls that had ended, by tool and milliseconds.
    pub calls: Vec<(String, u64)>,
    /// As `--json` gives a turn or a failure. Null if the process was killed first.
    pub ending: Value,
}

impl Scene {
    pub async fn set(seed: u64) -> Self {
        let (model, site) = (Model::answering(script::reply).await.requiring(KEY), Site::start().await);
        let (model_wire, site_wire) = (Wire::to(&model.url).await, Wire::to(&site.origin).await);
        let hits = TIDE_MILL.map(|(path, title, text)| {
            site.put(path, Page::article(title, text));
            json!({ "url": format!("{}{path}", site_wire.origin), "title": title, "content": text })
        });
        site.put("/search", Page::json(json!({ "results": hits[..2] })));
        let app = App::new()
            .with_settings("browser = \"off\"\n[python]\nengine = \"off\"\n[check]\njudge = false\nrepair = false")
            .with_search(&site.origin)
            .with_model_at(&format!("{}/v1", model_wire.origin))
            .with_settings("timeout_seconds = 120")
            .with_env("FOOTNOTE_KEY_WORK", KEY);
        app.file("sales.csv", script::TABLE);
        app.file("ferry.txt", TIDE_MILL[2].2);
        let (rng, shown, turn_time) = (Rng::with_seed(seed), Vec::new(), Duration::ZERO);
        Self { app, rng, model, model_wire, site_wire, session: None, shown, turn_time, site, questions: 0 }
    }

    pub fn change_setting(&self, old: &str, new: &str) {
        self.app.file("data/settings.toml", self.app.read("data/settings.toml").replace(old, new));
    }

    /// An ordinary one, in the current session.
    pub fn question(&mut self) -> Question {
        self.questions += 1;
        let (number, (_, title, text)) = (self.questions, TIDE_MILL[0]);
        self.site.put(&format!("/mill{number}"), Page::article(title, text));
        let text = script::question(number, &format!("{}/mill{number}", self.site_wire.origin));
        let attachment = self.rng.choice([None, Some("sales.csv"), Some("ferry.txt")]).unwrap();
        Question { number, text, is_deep: false, attachment, session: self.session.clone() }
    }

    /// Sometimes a research, and sometimes the first of a new session.
    pub fn any_question(&mut self) -> Question {
        let mut question = self.question();
        if self.rng.u8(..4) == 0 {
            (question.is_deep, question.text) = (true, format!("{SUBJECT} ({})", script::mark(question.number)));
        }
        question.session = question.session.filter(|_| self.rng.u8(..4) > 0);
        question
    }

    /// `wrapper` is a command that runs the rest of its arguments.
    pub fn spawn(&self, wrapper: &[&str], question: &Question) -> Child {
        let mut words =
            [wrapper, &[env!("CARGO_BIN_EXE_footnote"), "ask", &question.text, "--json", "-v", "--yes"]].concat();
        words.extend(question.is_deep.then_some("--deep"));
        words.extend(question.attachment.into_iter().flat_map(|file| ["--attach", file]));
        words.extend(question.session.iter().flat_map(|session| ["--session", session]));
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).env_clear().envs(&self.app.env).current_dir(self.app.path("")).kill_on_drop(true);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Waits for the command's end, notes what it showed, and returns its ending.
    pub async fn watch(&mut self, question: Question, child: Child) -> Value {
        let ran = Ran::of(child).await;
        self.note(question, &ran)
    }

    pub fn note(&mut self, question: Question, Ran { code, stdout, stderr }: &Ran) -> Value {
        assert!(!stderr.contains("panicked") && !stderr.contains("tracing"), "{stderr}");
        let ending: Value = stdout.parse().unwrap_or_default();
        let expected = if ending["status"] == "done" { 0 } else { 1 };
        assert!(*code == -1 || *code == expected && !ending.is_null(), "it ended with {code}: {stdout}\n{stderr}");
        let calls = stderr.lines().filter_map(|line| {
            let (tool, rest) = line.strip_prefix("  ")?.split_once(" (")?;
            Some((tool.into(), rest.split_once(" ms)")?.0.parse().ok()?))
        });
        self.shown.push(Shown { question, calls: calls.collect(), ending: ending.clone() });
        ending
    }

    pub async fn ask(&mut self, question: Question) -> Value {
        let child = self.spawn(&[], &question);
        self.watch(question, child).await
    }

    /// A turn with nothing broken, of which every call must work.
    pub async fn ask_in_peace(&mut self, question: Question) {
        let began = Instant::now();
        let turn = self.ask(question).await;
        self.turn_time = began.elapsed();
        assert_eq!(turn["status"], "done", "{turn}");
        let calls = turn["calls"].as_array().unwrap();
        assert!(calls.iter().all(|call| call["ok"] == true), "{turn}");
        assert_eq!(self.shown.last().unwrap().calls.len(), calls.len(), "each call is shown as it ends");
        self.session = turn["session"].as_str().map(Into::into);
    }

    pub async fn warm_up(&mut self) {
        for _ in 0..self.rng.usize(1..=2) {
            let question = self.question();
            self.ask_in_peace(question).await;
        }
    }

    /// Waits for a moment of a turn that has just been spawned: a while after its start, or after one of its requests.
    pub async fn any_moment(&mut self, child: &mut Child, question: &Question) {
        let (requests, mut span) = (self.rng.usize(..if question.is_deep { 14 } else { 3 }), self.turn_time);
        if requests > 0 {
            let awaited = self.model.requests().len() + requests;
            while self.model.requests().len() < awaited && child.try_wait().unwrap().is_none() {
                tokio::time::sleep(Duration::from_millis(3)).await;
            }
            span /= 3;
        }
        tokio::time::sleep(span.mul_f64(self.rng.f64())).await;
    }
}
