//! Wolfram|Alpha, as a short answer and as the full result. Its terms forbid a cache, so nothing outlasts the turn.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_protocol::{Pod, PodPart, Problem, Result, Title, ToolProblem, abridged};
use footnote_services::wolfram::Answer;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::Wolfram;

const QUERY_CHARS: usize = 1000;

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

    fn sends(&self, input: &ShortInput) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Query(input.query.clone()))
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

    fn sends(&self, input: &FullInput) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Query([&input.query].into_iter().chain(&input.assumption).cloned().collect::<Vec<_>>().join(" ")))
    }

    fn policy(&self) -> Policy {
        policy()
    }

    async fn run(&self, input: FullInput, call: Context<'_>) -> Result<Output> {
        let query = abridged(&input.query, QUERY_CHARS);
        self.0.present(&query, self.0.client.full(&query, input.assumption.as_deref()).await, call).await
    }
}
