//! Chooses how a question is answered.

use footnote_agent::{Finish, Registry, Tool as _, Writer, budget_for, run_steps};
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, AgentProblem, Problem, Result};
use footnote_record::Recorder;
use footnote_services::config::chosen_model;
use footnote_services::models::Models;
use footnote_tools::{LookAt, TurnTools};

use super::lookups::lookups;
use super::{pipeline, quotations};

/// Returns the model that wrote the answer. There is none if the app could only quote.
pub async fn answer_question(
    recorder: &Recorder,
    registry: &mut Registry<'_>,
    models: &Models,
    tools: &TurnTools<'_>,
    ask: &Ask,
    settings: &Settings,
) -> Result<Option<Writer>> {
    let question = ask.question.trim();
    let Some(mut writer) = Writer::open(models, settings, ask.model.as_deref(), recorder).await? else {
        quotations::answer(recorder, registry, question).await?;
        return Ok(None);
    };
    registry.budget = budget_for(writer.model.known_window());
    if !writer.sees {
        registry.withdraw(LookAt::NAME);
    }
    if !writer.is_small() {
        let (of_servers, problems) = recorder.until_stopped(tools.of_servers()).await?;
        for cause in problems {
            recorder.note(None, Activity::McpSkipped { cause })?;
        }
        registry.add(of_servers);
    }
    match write_with(&mut writer, recorder, registry, settings.limits.steps).await {
        Ok(()) => Ok(Some(writer)),
        Err(Problem::Agent(AgentProblem::OutOfSteps)) => {
            quotations::quote(recorder, question, "answer-quotations-instead").await?;
            Ok(None)
        }
        Err(problem) => Err(problem),
    }
}

/// Leaves the answer as the last reply in the record.
pub async fn write_with(
    writer: &mut Writer,
    recorder: &Recorder,
    registry: &mut Registry<'_>,
    steps: u32,
) -> Result<()> {
    match run_steps(recorder, registry, writer, steps, footnote_tools::sum_in, lookups).await? {
        Finish::Answered => Ok(()),
        Finish::TooWeakForTools => pipeline::answer(recorder, registry, writer).await,
    }
}

/// Returns how many characters of source text one tool result may have, or a question's attachments.
pub fn output_budget(models: &Models, settings: &Settings, ask: &Ask) -> usize {
    let model = chosen_model(settings, ask.model.as_deref()).ok().flatten();
    budget_for(model.and_then(|(_, model)| models.known_window(model)))
}
