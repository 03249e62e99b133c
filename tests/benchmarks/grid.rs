//! The grid: how often a cell is right or rightly empty, and how its time grows.

use std::time::{Duration, Instant};

use footnote_evidence::{Index, quotation};
use serde_json::Value;

use crate::quotations::has_whole_words;
use crate::support::{App, asked};
use crate::{data, instant, percent, text};

const OTHERS: usize = 5;

struct Case {
    question: String,
    answers: Vec<String>,
    own: String,
    /// Paragraphs of the same article that lack the answer. An article of one paragraph loses its answering sentences.
    unanswering: Vec<String>,
}

impl Case {
    fn is_answered_by(&self, passage: &str) -> bool {
        self.answers.iter().any(|answer| has_whole_words(&passage.to_lowercase(), answer))
    }
}

fn cases(set: &str) -> Vec<Case> {
    let documents = data(&format!("questions/{set}/docs"));
    let article = |id: &str| if set == "squad" { id[..id.len() - 3].to_owned() } else { id.into() };
    let case = |question: Value| {
        let id = question["docs"][0].as_str().unwrap();
        let own = text(documents.iter().find(|document| document["id"] == id).unwrap(), "text");
        let answers: Vec<String> =
            question["answers"].as_array().unwrap().iter().filter_map(Value::as_str).map(str::to_lowercase).collect();
        let lacks_it = |part: &&str| answers.iter().all(|answer| !part.to_lowercase().contains(answer));
        let pages = documents.iter().filter(|document| article(text(document, "id")) == article(id));
        let mut others: Vec<String> =
            pages.flat_map(|page| text(page, "text").split("\n\n")).filter(lacks_it).map(Into::into).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut others);
        others.truncate(OTHERS);
        if others.is_empty() {
            others.push(own.split_inclusive('。').filter(lacks_it).collect());
        }
        Case { question: text(&question, "question").into(), answers, own: own.into(), unanswering: others }
    };
    data(&format!("questions/{set}/questions")).into_iter().map(case).collect()
}

pub async fn run() {
    for set in ["squad", "cmrc-zh"] {
        let cases = cases(set);
        let cell = |case: &Case, text: &str| {
            quotation(&case.question, &Index::new("", text), false).map(|found| found.passage.of(text).to_owned())
        };
        let found = percent(
            cases.iter().map(|case| cell(case, &case.own).is_some_and(|passage| case.is_answered_by(&passage))),
        );
        let empty =
            percent(cases.iter().flat_map(|case| case.unanswering.iter().map(|other| cell(case, other).is_none())));
        let pairs = cases.iter().zip(cases.iter().cycle().skip(cases.len() / 2));
        let elsewhere = percent(pairs.map(|(case, other)| cell(case, &other.own).is_none()));
        println!(
            "Grid, {set}, no model: the passage has the answer for {found:.1}%; empty in {empty:.1}% of the same article, {elsewhere:.1}% of another"
        );
    }
    let (few, many) = (seconds(200).await, seconds(2000).await);
    println!(
        "Grid, 10 columns, an instant model: 200 documents in {few:.1} s, and 2,000 in {:.1} times that",
        many / few
    );
}

async fn seconds(count: usize) -> f64 {
    let reply = |request: &Value| {
        let lines = asked(request).lines().filter_map(|line| line.split_once([':', ' ']));
        let answers = lines.filter_map(|(number, rest)| match number.chars().next()? {
            'Q' => Some(format!("{number} | P1 | a value\n")),
            'S' if rest.starts_with('(') => Some(format!("{number} supported P1\n")),
            _ => None,
        });
        instant::text(&answers.collect::<String>())
    };
    let app = App::new().with_model_at(&instant::model(Duration::ZERO, Duration::ZERO, reply).await);
    for (document, number) in data("questions/squad/docs").iter().cycle().zip(0..count) {
        app.file(&format!("documents/{number}.txt"), format!("Copy {number}. {}", text(document, "text")));
    }
    app.json(&["library", "add", "documents"]).await;
    let columns: Vec<String> = (0..10).map(|number| format!("--column=Question {number}?")).collect();
    let began = Instant::now();
    let grid = app.json(&["grid"].into_iter().chain(columns.iter().map(String::as_str)).collect::<Vec<_>>()).await;
    assert_eq!(grid["rows"][count - 1]["cells"][9]["verdict"], "supported", "{}", grid["error"]);
    began.elapsed().as_secs_f64()
}

/// Asks every tenth question, of its own document and of two paragraphs that do not answer it.
pub async fn with_model(url: &str) {
    for set in ["squad", "cmrc-zh"] {
        let (mut passages, mut values, mut empty) = (Vec::new(), Vec::new(), Vec::new());
        for case in cases(set).into_iter().step_by(10) {
            let app = App::new().with_model_at(url);
            for (document, number) in [&case.own].into_iter().chain(case.unanswering.iter().take(2)).zip(0..) {
                app.file(&format!("documents/{number}.txt"), document);
            }
            app.json(&["library", "add", "documents"]).await;
            let grid = app.json(&["grid", "--column", &case.question]).await;
            let cells: Vec<&Value> = grid["rows"].as_array().unwrap().iter().map(|row| &row["cells"][0]).collect();
            passages.push(case.is_answered_by(cells[0]["passage"].as_str().unwrap_or_default()));
            values.push(case.is_answered_by(cells[0]["value"].as_str().unwrap_or_default()));
            empty.extend(cells[1..].iter().map(|cell| cell["value"].is_null()));
        }
        let [passages, values, empty] = [passages, values, empty].map(percent);
        println!(
            "Grid, {set}, a local model: the answer is in {passages:.0}% of passages and {values:.0}% of values; {empty:.0}% rightly empty"
        );
    }
}
