//! For a model that is too weak for tools: the app looks things up, the model writes, and the check adds the citations.

use footnote_agent::{Demand, Registry, Tool as _, Writer, obtain_reply};
use footnote_protocol::record::Outcome;
use footnote_protocol::{AgentProblem, ModelProblem, Problem, Result};
use footnote_record::Recorder;
use footnote_tools::{FetchUrl, GetCurrentTime};
use serde_json::json;

use super::errand::{Errand, errand, query_for};
use super::quotations;

/// A weak model answers from the first passage that looks right, so it is given few.
const PASSAGES: usize = 6;
const PASSAGES_IF_TINY: usize = 3;

pub async fn answer(recorder: &Recorder, registry: &mut Registry<'_>, writer: &mut Writer) -> Result<()> {
    let mut questions = recorder.questions();
    let query = query_for(&questions);
    let question = questions.pop().unwrap_or_default();
    // A weak model would only garble the digits.
    if quotations::calculate(recorder, registry, &question).await? {
        return Ok(());
    }
    let errand = errand(&question);
    if let Errand::Time { place } = &errand {
        let outcome = registry.call(GetCurrentTime::NAME, json!({ "timezone": place }).to_string()).await?;
        if outcome.error.is_none() {
            return quotations::state(recorder, &outcome);
        }
    }
    let outcome = match &errand {
        Errand::Nothing => return write(recorder, registry, writer, "").await,
        Errand::Open { url } if registry.offers(FetchUrl::NAME) => {
            Some(registry.call(FetchUrl::NAME, json!({ "url": url, "question": query }).to_string()).await?)
        }
        _ => quotations::search(registry, &query).await?,
    };
    let found =
        quotations::best_passages(recorder, &query, if writer.is_tiny() { PASSAGES_IF_TINY } else { PASSAGES }).await?;
    let mut passages: Vec<String> = found.into_iter().map(|(text, _)| format!("> {text}")).collect();
    // "Sum this up" shares no word with the text that it is about.
    if passages.is_empty() || matches!(errand, Errand::Open { .. }) {
        passages
            .extend(quotations::openings(recorder, registry.budget / 2)?.into_iter().map(|text| format!("> {text}")));
    }
    match outcome {
        Some(Outcome { error: Some(problem), .. }) if passages.is_empty() => Err(problem),
        Some(_) if passages.is_empty() => quotations::quote(recorder, &question, "answer-quotations-instead").await,
        _ => match write(recorder, registry, writer, &passages.join("\n\n")).await {
            Err(Problem::Model(ModelProblem::Silent | ModelProblem::GarbledCall)) => {
                Err(AgentProblem::OutOfSteps.into())
            }
            written => written,
        },
    }
}

async fn write(recorder: &Recorder, registry: &Registry<'_>, writer: &mut Writer, passages: &str) -> Result<()> {
    let reply = obtain_reply(recorder, registry, writer, Demand::AnswerFrom { passages }).await?;
    if reply.calls.is_empty() { Ok(()) } else { Err(ModelProblem::GarbledCall.into()) }
}
