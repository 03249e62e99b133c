//! With no model: how often `footnote ask` quotes a right answer, over real searx serving SQuAD's articles.

use futures_util::{StreamExt, stream};

use crate::support::{App, Searx};
use crate::{data, percent, text};

/// Serves the documents of one set of questions.
pub async fn offline_web(set: &str) -> Searx {
    let documents = data(&format!("questions/{set}/docs"));
    let paths: Vec<String> = documents.iter().map(|document| format!("/{}", text(document, "id"))).collect();
    let articles: Vec<_> =
        documents.iter().zip(&paths).map(|(page, path)| (&**path, text(page, "title"), text(page, "text"))).collect();
    Searx::start(&articles).await
}

pub async fn run() {
    let searx = offline_web("squad").await;
    let app = App::new().with_search(&searx.url);
    let asked = stream::iter(data("questions/squad/questions")).map(async |question| {
        let turn = app.ask(text(&question, "question")).await;
        let quoted = text(&turn, "answer")
            .lines()
            .filter_map(|line| Some(line.strip_prefix("> ")?.rsplit_once(" [")?.0.replace('\\', "")));
        let quoted: Vec<String> = quoted.collect();
        assert!(quoted.len() <= 3 && quoted.iter().all(|quotation| quotation.chars().count() <= 400), "{turn}");
        let mut answers =
            question["answers"].as_array().unwrap().iter().map(|answer| answer.as_str().unwrap().to_lowercase());
        let has =
            |quotation: &String| answers.clone().any(|answer| has_whole_words(&quotation.to_lowercase(), &answer));
        let first = quoted.first().is_some_and(has);
        (
            first,
            answers.any(|answer| quoted.iter().any(|quotation| has_whole_words(&quotation.to_lowercase(), &answer))),
        )
    });
    let outcomes: Vec<(bool, bool)> = asked.buffered(2).collect().await;
    let (first, any) =
        (percent(outcomes.iter().map(|outcome| outcome.0)), percent(outcomes.iter().map(|outcome| outcome.1)));
    println!(
        "Quotations, {} questions: a right answer in {any:.1}% (in the first quotation, {first:.1}%)",
        outcomes.len()
    );
}

/// Chinese has no spaces to go by.
pub fn has_whole_words(text: &str, words: &str) -> bool {
    let is_inner = |c: char| c.is_alphanumeric() && c < '\u{2e80}';
    let is_whole = |at: usize| !text[..at].ends_with(is_inner) && !text[at + words.len()..].starts_with(is_inner);
    text.match_indices(words).any(|(at, _)| is_whole(at) || words.contains(footnote_evidence::is_han))
}
