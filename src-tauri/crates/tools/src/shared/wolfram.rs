//! What the two Wolfram|Alpha tools share in a turn, and how a result becomes a source.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use footnote_agent::{Context, Output};
use footnote_net::Guard;
use footnote_protocol::{Exhibit, Problem, Result, ToolProblem, WolframResult, abridged};
use footnote_services::material::Material;
use footnote_services::wolfram::{Answer, WolframClient};
use futures_util::future::join_all;

const PLOTS: usize = 4;

pub struct Wolfram {
    pub client: WolframClient,
    guard: Guard,
    /// Whether the last query was not understood, which makes the next one its rewritten try.
    was_misunderstood: AtomicBool,
}

impl Wolfram {
    pub fn new(client: WolframClient, guard: Guard) -> Arc<Self> {
        Arc::new(Self { client, guard, was_misunderstood: AtomicBool::new(false) })
    }

    pub async fn present(&self, query: &str, answer: Result<Answer>, call: Context<'_>) -> Result<Output> {
        let is_misunderstood = matches!(answer, Err(Problem::Tool(ToolProblem::WolframNotUnderstood { .. })));
        if self.was_misunderstood.swap(is_misunderstood, Ordering::Relaxed) && is_misunderstood {
            return Err(ToolProblem::WolframStillNotUnderstood { query: query.into() }.into());
        }
        let mut answer = answer?;
        let plots = answer.plots.iter().take(PLOTS).map(|plot| self.client.plot(&plot.address, self.guard.clone()));
        for (bytes, plot) in join_all(plots).await.into_iter().zip(&answer.plots) {
            let pod = &mut answer.pods[plot.pod];
            pod.parts[plot.part].picture = call.keep_picture(&pod.title, &bytes.unwrap_or_default())?;
        }
        for pod in &mut answer.pods {
            pod.parts.retain(|part| !part.text.is_empty() || part.picture.is_some());
        }
        answer.pods.retain(|pod| !pod.parts.is_empty());

        let link = format!(
            "https://www.wolframalpha.com/input?{}",
            url::form_urlencoded::Serializer::new(String::new()).append_pair("i", query).finish()
        );
        let assumptions: Vec<String> = answer.assumptions.iter().map(|assumption| assumption.taken.clone()).collect();
        let mut material = Material::run(query, &spelled(&answer), usize::MAX);
        material.snapshot.identities = vec![format!("wolfram:{query} {assumptions:?}")];
        (material.snapshot.title, material.snapshot.url) =
            (format!("Wolfram|Alpha: {}", abridged(query, 80)), Some(link.clone()));
        let (remark, Answer { interpretation, pods, .. }) = (remark(&answer), answer);
        let interpretation = if interpretation.is_empty() { query.into() } else { interpretation };
        let exhibits = vec![Exhibit::Wolfram(WolframResult { link, interpretation, assumptions, pods })];
        Ok(Output { remark, exhibits, ..material.into() })
    }
}

fn spelled(answer: &Answer) -> String {
    let mut text = String::new();
    if !answer.interpretation.is_empty() {
        let _ = writeln!(text, "Input interpretation: {}", answer.interpretation);
    }
    for (pod, part) in answer.pods.iter().flat_map(|pod| pod.parts.iter().map(move |part| (pod, part))) {
        let titles = [&pod.title, &part.title].into_iter().filter(|title| !title.is_empty());
        let words = if part.text.is_empty() { "(a picture, shown to the user)" } else { &part.text };
        let _ = writeln!(text, "{}{words}", titles.map(|title| format!("{title}: ")).collect::<String>());
    }
    text.trim_end().into()
}

fn remark(answer: &Answer) -> String {
    let mut text = String::from(if answer.is_partial { "Some parts timed out and are missing.\n" } else { "" });
    for assumption in answer.assumptions.iter().take(4) {
        let _ = writeln!(text, "Assumed: {}.", abridged(&assumption.taken, 200));
        for (reading, value) in &assumption.others {
            let _ = writeln!(
                text,
                "- For {}, call wolfram_full with assumption {}",
                abridged(reading, 80),
                abridged(value, 200)
            );
        }
    }
    text
}
