//! Has the model rewrite the part. It works in a context of its own, and may use the usual tools.

use footnote_agent::{Demand, Finish, Registry, Writer, budget_for, obtain_reply, run_steps};

use footnote_protocol::record::{Entry, Question};
use footnote_protocol::revision::Change;
use footnote_protocol::{Activity, Block, JobProblem, Language, ModelProblem, Problem, Result, abridged};
use footnote_record::view;

use super::fitting::fitted;
use super::run::Revising;
use super::version::Base;

const PROMPT: &str = include_str!("../../prompts/revise.md");
const CORRECTION: &str = "Correct it to what the sources say. Search again if the passages do not settle it.";
const PASSAGE_CHARS: usize = 700;

impl Revising<'_> {
    pub(super) async fn rewrite(&self, base: &Base, change: &Change) -> Result<(Vec<Block>, Writer)> {
        let Self { recorder, ask, settings, tools, models, .. } = *self;
        let writer = Writer::open(models, settings, ask.model.as_deref(), recorder).await?;
        let mut writer = writer.ok_or(JobProblem::RevisionNeedsModel)?;
        let instruction = if *change == Change::Correct { correction(base) } else { ask.question.trim().into() };
        let (before, after) = PROMPT.trim().split_once("{part}").unwrap_or_default();
        let text = format!("{before}{}{}", base.markdown(), after.replace("{instruction}", &instruction));
        let (fork, today) = (recorder.fork(1), recorder.question().unwrap_or_default().today);
        fork.append(Entry::Question(Question { text, today, attached_text: material(base), ..Question::default() }))?;

        let mut registry = Registry::new(tools.built_in(), &fork, budget_for(writer.model.known_window()));
        let written = async {
            // The prompt is no question, so nothing is looked up or calculated from its words.
            let steps = run_steps(
                &fork,
                &mut registry,
                &mut writer,
                settings.limits.steps,
                |_| async { Ok(None) },
                |_, _| Vec::new(),
            );
            if steps.await? == Finish::TooWeakForTools {
                obtain_reply(&fork, &registry, &mut writer, Demand::AnswerWithoutTools).await?;
            }
            Ok(())
        };
        match written.await {
            Err(Problem::Model(ModelProblem::ContextTooSmall { .. } | ModelProblem::ContextFull { .. })) => {
                return Err(JobProblem::RevisionTooLong.into());
            }
            written => written?,
        }
        // Half a reply would drop the rest of the part.
        if fork.turn_has(|entry| matches!(entry, Entry::Note { activity: Activity::AnswerCutShort, .. })) {
            return Err(JobProblem::RevisionTooLong.into());
        }
        let reply = fork.with_branch(|branch| view::latest_answer(branch).map(|reply| reply.text.clone()));
        Ok((fitted(&reply.ok_or(ModelProblem::Silent)?, &base.selected, &base.document.blocks)?, writer))
    }
}

fn correction(base: &Base) -> String {
    let reasons = base.checks().flat_map(|check| Language::English.findings(check));
    reasons.fold(CORRECTION.into(), |text, reason| format!("{text} {reason}."))
}

/// The passages come first, since a small context cuts the end off.
fn material(base: &Base) -> String {
    let mut lines: Vec<String> = Vec::new();
    for passage in base.checks().flat_map(|check| &check.evidence) {
        let line = format!("> Source [{}]: {}", passage.source, abridged(&passage.text, PASSAGE_CHARS));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.push(format!("\nThe document answers: {}", abridged(&base.document.question, 300)));
    if base.selected != base.document.blocks {
        lines.extend(base.document.answer.lines().map(|line| format!("> {line}")));
    }
    lines.join("\n")
}
