//! Does the work of one turn, by handing its job the services that the job uses.

use footnote_agent::{Registry, Tool as _, Toolset};
use footnote_protocol::record::Job;
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Problem, Result};
use footnote_record::Recorder;
use footnote_services::checker::LocalChecker;
use footnote_services::models::Models;
use footnote_tools::{Toolbox, TurnTools};
use futures_util::FutureExt;

use crate::answer::{answer_question, output_budget};
use crate::checking::{Review, check_answer};
use crate::drafts::check_draft;
use crate::grid::FillGrid;
use crate::research::Run;
use crate::revising::Revising;

pub enum Work {
    /// The job that the question names.
    Job,
    /// This is one call that the user made, not a model.
    Call { tool: String, arguments: String },
}

pub struct Worker<'a> {
    pub recorder: &'a Recorder,
    pub ask: &'a Ask,
    pub settings: &'a Settings,
    pub toolbox: &'a Toolbox,
    pub models: &'a Models,
    pub checker: &'a LocalChecker,
}

impl<'a> Worker<'a> {
    pub async fn call(&self, tool: &str, arguments: String) -> Result<()> {
        let Self { recorder, ask, settings, toolbox, .. } = *self;
        let mut tools = recorder.until_stopped(toolbox.without_python(settings, ask)).await?;
        if !self.registry(&tools).offers(tool) {
            tools = recorder.until_stopped(toolbox.for_turn(settings, ask)).await?;
        }
        let mut registry = self.registry(&tools);
        let (of_server, problems) = recorder.until_stopped(tools.of_server_with(tool)).await?;
        for cause in problems {
            if of_server.is_empty() {
                return Err(cause);
            }
            recorder.note(None, Activity::McpSkipped { cause })?;
        }
        registry.add(of_server);
        registry.call(tool, arguments).await?;
        Ok(())
    }

    /// Runs the job, and then `review`, which ends the turn.
    pub async fn run_job(&self, review: Review<'_>) -> Result<()> {
        let Self { recorder, ask, settings, toolbox, models, .. } = *self;
        let Review { library, reader, .. } = review;
        let tools = recorder.until_stopped(toolbox.for_turn(settings, ask)).await?;
        let mut registry = self.registry(&tools);
        let traced = async {
            Ok::<_, Problem>(match ask.job {
                Job::Answer => {
                    let writer = answer_question(recorder, &mut registry, models, &tools, ask, settings).await?;
                    (check_answer(recorder, library).await?, writer)
                }
                // A report is saved with its marks, so a research does its own reading.
                Job::Research => {
                    let research = Run {
                        recorder,
                        ask,
                        settings,
                        tools: &tools,
                        models,
                        library,
                        reader,
                        news: Default::default(),
                    };
                    research.run().boxed().await?;
                    (Vec::new(), None)
                }
                Job::Revise => {
                    Revising { recorder, ask, settings, tools: &tools, models, reader }.run().boxed().await?;
                    (Vec::new(), None)
                }
                Job::Grid => {
                    let outcome = registry
                        .call(FillGrid::NAME, serde_json::json!({ "questions": ask.columns }).to_string())
                        .await?;
                    outcome.error.map_or(Ok((Vec::new(), None)), Err)?
                }
                Job::CheckDraft => (check_draft(recorder, &mut registry).await?, None),
            })
        };
        let traced = traced.await;
        // The user is told how much of the library was read even if the job failed.
        let noted = match tools.library_coverage() {
            Some(coverage) => recorder.note(None, coverage),
            None => Ok(()),
        };
        let (checks, writer) = traced?;
        noted?;
        if let Some(writer) = &writer {
            reader.follow(writer);
        }
        recorder.with_branch(|branch| reader.remember(branch));
        review.run(checks, &mut registry, writer).await
    }

    fn registry(&self, tools: &TurnTools<'_>) -> Registry<'a> {
        let Self { recorder, ask, settings, models, checker, .. } = *self;
        Registry::new(all_tools(tools, models, checker, settings, ask), recorder, output_budget(models, settings, ask))
    }
}

/// Returns the built-in tools and the grid, which is a job's work and so cannot be among them.
pub fn all_tools(
    tools: &TurnTools<'_>,
    models: &Models,
    checker: &LocalChecker,
    settings: &Settings,
    ask: &Ask,
) -> Toolset {
    let mut all = tools.built_in();
    all.add_if_set_up(tools.visit.clone().filter(|_| !tools.is_for_guest()).map(|visit| FillGrid {
        visit,
        models: models.clone(),
        checker: checker.clone(),
        settings: settings.clone(),
        requested: ask.model.clone(),
        is_by_user: ask.job == Job::Grid,
    }));
    all
}
