//! The sub-questions: those of the plan, and those that fill its gaps.

use std::sync::LazyLock;

use footnote_protocol::research::{Milestone, Phase, Plan, Task};
use footnote_protocol::{Result, abridged};
use regex::Regex;

use super::run::Run;

const PLAN_PROMPT: &str = include_str!("../../prompts/research-plan.md");
const GAPS_PROMPT: &str = include_str!("../../prompts/research-gaps.md");
const QUESTIONS: usize = 12;
const PROPOSED: usize = 6;
const GAPS: usize = 3;
const QUESTION_CHARS: usize = 400;
const MINUTES: u32 = 15;
const TOKENS: u64 = 400_000;
/// A sub-question with fewer findings is thin.
const ENOUGH: usize = 2;

impl Run<'_> {
    /// Proposes a plan, and waits for the user to start it.
    pub(super) async fn agree_on_plan(&self) -> Result<()> {
        if self.log(|log| log.research.phase == Phase::Planning) {
            let branch = self.open(Task::Plan, "plan")?;
            self.consult(branch, PLAN_PROMPT, "").await?;
            let mut questions = questions_in(&self.answer_of(branch).answer, PROPOSED);
            // If the model cannot even be asked, the user should hear it before they edit a plan.
            if let Some(problem) = self.failure(branch) {
                return Err(problem);
            }
            if questions.is_empty() {
                questions = self.ask.question.split_inclusive(['?', '？', '\n']).map(Into::into).collect();
            }
            let plan = within_limits(Plan { questions, minutes: MINUTES, tokens: TOKENS }, &self.ask.question);
            self.mark(Milestone::Proposed { plan })?;
        }
        self.recorder.until_stopped(self.until(|log| log.research.phase > Phase::AwaitingPlan)).await?;
        let questions = self.log(|log| log.research.plan.questions.clone());
        for question in &questions {
            self.open(Task::Investigate, question)?;
        }
        Ok(())
    }

    pub(super) async fn fill_gaps(&self) -> Result<()> {
        let (known, asked, thin) = self.log(|log| {
            let planned = log.branches.values().filter(|branch| branch.task == Task::Investigate);
            let asked: Vec<String> = planned.clone().map(|branch| branch.question.into()).collect();
            let kept = planned.filter(|branch| !branch.is_dropped);
            let known = kept.clone().map(|branch| {
                let found: String =
                    branch.findings().take(4).map(|finding| format!("\n> {}", abridged(&finding.text, 200))).collect();
                format!("{}{}", branch.question, if found.is_empty() { "\n(Nothing was found.)" } else { &found })
            });
            let thin =
                kept.filter(|branch| branch.findings().count() < ENOUGH).map(|branch| branch.question.to_owned());
            (known.collect::<Vec<_>>().join("\n\n"), asked, thin.collect::<Vec<_>>())
        });
        let branch = self.open(Task::FindGaps, "gaps")?;
        self.consult(branch, GAPS_PROMPT, &known).await?;
        let reply = self.answer_of(branch).answer;
        let mut gaps = questions_in(&reply, GAPS);
        if reply.is_empty() {
            // With nobody to reword it, a thin question is asked again with its subject.
            let subject = abridged(&self.ask.question, 200);
            let bare = thin.into_iter().filter(|question| *question != subject);
            gaps = bare.take(GAPS).map(|question| format!("{subject} {question}")).collect();
        }
        for gap in gaps.iter().filter(|gap| !asked.contains(gap)) {
            self.open(Task::FillGap, gap)?;
        }
        self.investigate(Task::FillGap).await
    }
}

pub fn within_limits(Plan { questions, minutes, tokens }: Plan, whole: &str) -> Plan {
    let mut kept: Vec<String> = Vec::new();
    for question in questions.iter().map(|question| abridged(question, QUESTION_CHARS)) {
        if !question.is_empty() && !kept.contains(&question) && kept.len() < QUESTIONS {
            kept.push(question);
        }
    }
    if kept.is_empty() {
        kept.push(abridged(whole, QUESTION_CHARS));
    }
    Plan { questions: kept, minutes: minutes.max(1), tokens: tokens.max(1) }
}

/// Returns the lines of a reply that are questions or items of a list, however the model dressed them.
pub fn questions_in(reply: &str, most: usize) -> Vec<String> {
    static ITEM: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\s*(?:[-*•] |[0-9]{1,2}(?:[.)] |[、．）]))").expect("valid"));
    let lines = reply.lines().filter_map(|line| {
        let bare = ITEM.replace(line, "").replace("**", "");
        let bare = bare.trim().trim_matches(['"', ',', '[', ']']).trim();
        let is_question = bare.ends_with(['?', '？']) || ITEM.is_match(line) && bare.chars().count() > 5;
        is_question.then(|| abridged(bare, QUESTION_CHARS))
    });
    lines.take(most).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_are_found_however_they_are_listed() {
        let reply = "Here is the plan:\n\n1. **When was it built?**\n- Its output in 1900\n2、它何时停用？\n  \"Who owns it?\",\n- None\nGood luck!";
        assert_eq!(
            questions_in(reply, 9),
            ["When was it built?", "Its output in 1900", "它何时停用？", "Who owns it?"]
        );
        assert!(questions_in("Nothing is missing.", 9).is_empty());
    }
}
