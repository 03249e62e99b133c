//! A branch: one small turn, in a context of its own, run by the same loop and registry as any other.

use footnote_agent::{Demand, Registry, Toolset, Writer, obtain_reply};
use footnote_protocol::record::{Ending, Entry, Job, Mode, Question};
use footnote_protocol::research::{BranchId, Milestone, Task};
use footnote_protocol::window::Ask;
use footnote_protocol::{Block, ModelProblem, Problem, Result, StoreProblem, abridged};
use footnote_record::{Recorder, view};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::run::Run;
use crate::answer::{answer_question, output_budget};
use crate::checking::check_answer;

const INVESTIGATE_PROMPT: &str = include_str!("../../prompts/research-investigate.md");
const SIDE_BY_SIDE: usize = 4;
const STEPS: u32 = 5;

/// This is what a branch answered. It is empty if the branch failed, or there was no model to ask.
#[derive(Default)]
pub struct Answer {
    pub answer: String,
    pub blocks: Vec<Block>,
}

impl Run<'_> {
    /// Returns the branch that has this task and question already, or a new one.
    pub(super) fn open(&self, task: Task, question: &str) -> Result<BranchId> {
        let (known, last) = self.log(|log| {
            let same = log.branches.iter().find(|(_, branch)| branch.task == task && branch.question == question);
            (same.map(|(id, _)| *id), log.branches.keys().copied().max().unwrap_or_default())
        });
        if let Some(id) = known {
            return Ok(id);
        }
        self.mark(Milestone::Opened { branch: last + 1, task, question: question.into() })?;
        Ok(last + 1)
    }

    /// Runs the branches that have this task. One that fails or is dropped costs only itself.
    pub(super) async fn investigate(&self, task: Task) -> Result<()> {
        let branches: Vec<(BranchId, String)> = self.log(|log| {
            log.branches
                .iter()
                .filter(|(_, branch)| branch.task == task)
                .map(|(id, branch)| (*id, branch.question.into()))
                .collect()
        });
        let each = branches.into_iter().map(|(id, question)| {
            self.unless(
                move |log| log.branches.get(&id).is_some_and(|branch| branch.is_dropped),
                self.inquire(id, question),
            )
        });
        side_by_side(each.collect()).await
    }

    async fn inquire(&self, id: BranchId, question: String) -> Result<()> {
        let whole = self.whole_question();
        // The question stays bare, since with a weak model or none it is the search's query.
        let brief = format!("{}\n\n{}{}", whole.attached_text, INVESTIGATE_PROMPT.trim(), self.subject());
        let asked = Question { text: question.clone(), attached_text: brief.trim().into(), ..whole };
        let Some(fork) = self.begin(id, asked)? else { return Ok(()) };
        let (ask, mut settings) = (Ask { question, ..self.ask.clone() }, self.settings.clone());
        settings.limits.steps = settings.limits.steps.min(STEPS);
        let answered = async {
            let writer =
                answer_question(&fork, &mut self.registry(&fork), self.models, self.tools, &ask, &settings).await?;
            self.check(&fork, writer.as_ref()).await
        };
        end(&fork, answered.await)
    }

    /// Traces the answer that `recorder` has, and waits for its reading.
    pub(super) async fn check(&self, recorder: &Recorder, writer: Option<&Writer>) -> Result<()> {
        let mut checks = check_answer(recorder, self.library).await?;
        if let Some(writer) = writer {
            self.reader.follow(writer);
        }
        self.reader.read_in_turn(recorder, &mut checks).await?.whole()
    }

    /// Asks the model once, with no tools, to do `task` with `material`. It is an error if the model is down.
    pub(super) async fn consult(&self, id: BranchId, task: &str, material: &str) -> Result<()> {
        let text = format!("{}{}", task.trim(), self.subject());
        let asked = Question { text, attached_text: material.into(), attachments: Vec::new(), ..self.whole_question() };
        if let Some(fork) = self.begin(id, asked)? {
            let asking = async {
                // A model that needs the pipeline would not follow these prompts.
                let Some(mut writer) = self.writer(&fork).await?.filter(|writer| writer.mode != Mode::Pipeline) else {
                    return Ok(());
                };
                obtain_reply(
                    &fork,
                    &Registry::new(Toolset::default(), &fork, 0),
                    &mut writer,
                    Demand::AnswerWithoutTools,
                )
                .await
                .map(drop)
            };
            end(&fork, asking.await)?;
        }
        self.failure(id).filter(is_outage).map_or(Ok(()), Err)
    }

    pub(super) fn answer_of(&self, id: BranchId) -> Answer {
        let turn = self.recorder.fork(id).with_branch(view::last_turn).filter(|turn| turn.error.is_none());
        turn.map(|turn| Answer { answer: turn.answer, blocks: turn.blocks }).unwrap_or_default()
    }

    pub(super) fn failure(&self, id: BranchId) -> Option<Problem> {
        self.recorder.fork(id).with_branch(view::last_turn)?.error
    }

    /// Returns None if the branch is done already.
    pub(super) fn begin(&self, id: BranchId, question: Question) -> Result<Option<Recorder>> {
        let fork = self.recorder.fork(id);
        if fork.with_branch(<[_]>::is_empty) {
            fork.append(Entry::Question(question))?;
        }
        Ok((!fork.turn_has(|entry| *entry == Entry::End(Ending::Done))).then_some(fork))
    }

    pub(super) fn registry<'f>(&self, fork: &'f Recorder) -> Registry<'f> {
        Registry::new(self.tools.built_in(), fork, output_budget(self.models, self.settings, self.ask))
    }

    pub(super) async fn writer(&self, recorder: &Recorder) -> Result<Option<Writer>> {
        Writer::open(self.models, self.settings, self.ask.model.as_deref(), recorder).await
    }

    pub(super) fn whole_question(&self) -> Question {
        Question { job: Job::Answer, ..self.recorder.question().unwrap_or_default() }
    }

    /// Returns what every branch is told of the whole: the question, the one before it, and the user's instructions so
    /// far.
    fn subject(&self) -> String {
        let earlier = self.recorder.questions().into_iter().nth_back(1);
        let earlier = earlier.map(|question| format!("\nIt follows the question: {}", abridged(&question, 300)));
        let instructions: String =
            self.log(|log| log.research.instructions.iter().map(|text| format!("\nThe user adds: {text}")).collect());
        format!(
            "\n\nThe research is on: {}{}{instructions}",
            abridged(&self.ask.question, 2000),
            earlier.unwrap_or_default()
        )
    }
}

pub async fn side_by_side(branches: Vec<impl Future<Output = Result<()>>>) -> Result<()> {
    stream::iter(branches).buffer_unordered(SIDE_BY_SIDE).try_collect().await
}

/// A branch that was stopped, or could not be recorded, is left open to be resumed.
pub fn end(fork: &Recorder, worked: Result<()>) -> Result<()> {
    match worked {
        Ok(()) => fork.append(Entry::End(Ending::Done)),
        Err(
            problem @ (Problem::Stopped
            | Problem::Store(StoreProblem::Database { .. } | StoreProblem::DatabaseDamaged { .. })),
        ) => Err(problem),
        Err(error) => fork.append(Entry::End(Ending::Failed { error })),
    }
}

/// Whether the next request would fail too, unlike one that the model refused or could not answer.
pub fn is_outage(problem: &Problem) -> bool {
    use ModelProblem::{ContextFull, ContextTooSmall, Endless, Filtered, GarbledCall, NoTools, Rejected, Silent};
    let Problem::Model(problem) = problem else { return false };
    !matches!(
        problem,
        ContextFull { .. }
            | ContextTooSmall { .. }
            | Endless { .. }
            | Filtered
            | GarbledCall
            | NoTools { .. }
            | Rejected { .. }
            | Silent
    )
}
