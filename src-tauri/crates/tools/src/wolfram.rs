//! Wolfram|Alpha, as a short answer and as the full result. Its terms forbid a cache, so nothing outlasts the turn.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_net::Guard;
use footnote_protocol::{Exhibit, Pod, PodPart, Problem, Result, Title, ToolProblem, WolframResult, abridged};
use footnote_services::material::Material;
use footnote_services::wolfram::{Answer, WolframClient};
use futures_util::future::join_all;
use schemars::JsonSchema;
use serde::Deserialize;

const QUERY_CHARS: usize = 1000;
const PLOTS: usize = 4;

/// What the two tools share in a turn.
pub struct Wolfram {
    client: WolframClient,
    guard: Guard,
    /// Whether the last query was not understood, which makes the next one its rewritten try.
    was_misunderstood: AtomicBool,
}

pub struct WolframShort(pub Arc<Wolfram>);
pub struct WolframFull(pub Arc<Wolfram>);

#[derive(Deserialize, JsonSchema)]
pub struct ShortInput {
    query: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct FullInput {
    query: String,
    /// One that a result offered.
    assumption: Option<String>,
}

fn policy() -> Policy {
    Policy { deadline: Duration::from_secs(70), repeats_from_record: true, ..Policy::default() }
}

impl Tool for WolframShort {
    type Input = ShortInput;
    const NAME: &str = "wolfram_short";
    const TITLE: Title = Title::new("tool-wolfram_short");
    const DESCRIPTION: &str =
        "One exact value from Wolfram|Alpha, for a short English query in maths or science. Not for explanations.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;
    const IS_BASIC: bool = true;

    fn sends(&self, _input: &ShortInput) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Query)
    }

    fn policy(&self) -> Policy {
        policy()
    }

    async fn run(&self, input: ShortInput, call: Context<'_>) -> Result<Output> {
        let (wolfram, query) = (&self.0, abridged(&input.query, QUERY_CHARS));
        let answer = match wolfram.client.short(&query).await {
            Ok(Some(text)) => {
                let pod = Pod {
                    title: String::new(),
                    is_primary: true,
                    parts: vec![PodPart { title: String::new(), text, picture: None }],
                };
                Ok(Answer { pods: vec![pod], ..Answer::default() })
            }
            Err(failure @ Problem::Tool(ToolProblem::WolframFailed { .. })) => Err(failure),
            // Only the full result has suggestions, and an AppID may be made for that API alone.
            short => match (wolfram.client.full(&query, None).await, short) {
                (Err(Problem::Tool(ToolProblem::WolframFailed { .. })), Err(first)) => Err(first),
                (full, _) => full,
            },
        };
        wolfram.present(&query, answer, call).await
    }
}

impl Tool for WolframFull {
    type Input = FullInput;
    const NAME: &str = "wolfram_full";
    const TITLE: Title = Title::new("tool-wolfram_full");
    const DESCRIPTION: &str = "The same with steps, tables and plots, shown to the user. Not for one value.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;

    fn sends(&self, _input: &FullInput) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Query)
    }

    fn policy(&self) -> Policy {
        policy()
    }

    async fn run(&self, input: FullInput, call: Context<'_>) -> Result<Output> {
        let query = abridged(&input.query, QUERY_CHARS);
        self.0.present(&query, self.0.client.full(&query, input.assumption.as_deref()).await, call).await
    }
}

impl Wolfram {
    pub fn new(client: WolframClient, guard: Guard) -> Arc<Self> {
        Arc::new(Self { client, guard, was_misunderstood: AtomicBool::new(false) })
    }

    async fn present(&self, query: &str, answer: Result<Answer>, call: Context<'_>) -> Result<Output> {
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
