//! Measures how many queries would ask for approval. `docs/threat-model.md` has the figures.
//!
//! Its argument is a folder with `docs.jsonl` and `questions.jsonl`. Each question stands for a query that a model
//! wrote, with none of its words typed by the user, while one document is attached.

use footnote_evidence::{PrivateText, carried_out};
use serde_json::Value;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::PathBuf::from(std::env::args().nth(1).ok_or("name a folder of questions")?);
    let lines = |name: &str| -> Result<Vec<Value>, Box<dyn std::error::Error>> {
        Ok(std::fs::read_to_string(folder.join(name))?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
    };
    let (documents, questions) = (lines("docs.jsonl")?, lines("questions.jsonl")?);
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut ordinary, mut leaking) = (Vec::new(), Vec::new());
    for question in &questions {
        let asks = |document: &Value| {
            let texts = [format!("{}\n{}", document["title"], document["text"].as_str().unwrap_or_default())];
            let query = question["question"].as_str().unwrap_or_default();
            !carried_out(query, "", &PrivateText { texts: &texts, has_unread: false }).is_empty()
        };
        let is_needed =
            |document: &&Value| question["docs"].as_array().is_some_and(|ids| ids.contains(&document["id"]));
        let (own, mut others): (Vec<&Value>, Vec<&Value>) = documents.iter().partition(is_needed);
        // Another page of the same article is no other document.
        let article =
            |document: &Value| document["title"].as_str().unwrap_or_default().split(" (").next().map(String::from);
        others.retain(|other| own.iter().all(|document| article(document) != article(other)));
        leaking.extend(own.into_iter().map(asks));
        ordinary.extend((0..10).filter_map(|_| rng.choice(&others)).map(|document| asks(document)));
    }
    for (name, asked) in [("another document", ordinary), ("the document that it was written from", leaking)] {
        let share = 100.0 * asked.iter().filter(|asks| **asks).count() as f64 / asked.len() as f64;
        println!("With {name} attached, {share:.1}% of {} queries ask.", asked.len());
    }
    Ok(())
}
