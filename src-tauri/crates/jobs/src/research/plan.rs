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
            self.consult(branch, PLAN_PROMPT, &self.whole_question().attached_text).await?;
            let mut questions = questions_in(&self.answer_of(branch).answer, PROPOSED);
            // If the model cannot even be asked, the user should hear it before they edit a plan.
            if let Some(problem) = self.failure(branch) {
                return Err(problem);
            }
            if questions.is_empty() {
                questions = self.ask.question.split_inclusive(['?', '？', '\n']).map(Into::into).collect();
            }
            let plan = within_limits(
                Plan { questions, minutes: MINUTES, tokens: TOKENS, ..Plan::default() },
                &self.ask.question,
            );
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

pub fn within_limits(Plan { questions, minutes, tokens, length, audience }: Plan, whole: &str) -> Plan {
    let mut kept: Vec<String> = Vec::new();
    for question in questions.iter().map(|question| abridged(question, QUESTION_CHARS)) {
        if !question.is_empty() && !kept.contains(&question) && kept.len() < QUESTIONS {
            kept.push(question);
        }
    }
    if kept.is_empty() {
        kept.push(abridged(whole, QUESTION_CHARS));
    }
    Plan {
        questions: kept,
        minutes: minutes.max(1),
        tokens: tokens.max(1),
        length,
        audience: abridged(&audience, QUESTION_CHARS),
    }
}

/// Returns the lines of a reply that are sub-questions, however the model dressed them.
pub fn questions_in(reply: &str, most: usize) -> Vec<String> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let chatter = r"(?i)^(?:#|```|(?:sure|okay|ok|certainly|here (?:is|are)|here's|let me|i |none|nothing)\b|好的|以下是|无$|没有)|[:：!！]$";
        [r"^\s*(?:[-*•] |[0-9]{1,2}(?:[.)] |[、．）]))", chatter].map(|pattern| Regex::new(pattern).expect("valid"))
    });
    let [item, chatter] = &*PATTERNS;
    let bare = |line: &str| {
        item.replace(line, "").replace("**", "").trim().trim_matches(['"', ',', '[', ']']).trim().to_owned()
    };
    let lines: Vec<(bool, String)> = reply.lines().map(|line| (item.is_match(line), bare(line))).collect();
    let is_question = |text: &str| text.ends_with(['?', '？']);
    let is_plain = |text: &str| text.chars().count() > 3 && !chatter.is_match(text);
    // Around a list or questions, a sentence is the model's own remark. So is a line that stands alone.
    let (has_list, has_questions) =
        (lines.iter().any(|(is_item, _)| *is_item), lines.iter().any(|(_, text)| is_question(text)));
    let takes_plain = !has_list && lines.iter().filter(|(_, text)| is_plain(text)).count() > 1;
    let kept = lines.iter().filter(|(is_item, text)| {
        is_question(text)
            || *is_item && text.chars().count() > 5
            || takes_plain && is_plain(text) && !(has_questions && text.ends_with(['.', '。']))
    });
    kept.take(most).map(|(_, text)| abridged(text, QUESTION_CHARS)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_of_plain_lines_is_kept() {
        let plan = questions_in("Here is the plan:\nHistory of the Harrowmere mill\nSize of its pond.\n水磨的现状", 6);
        assert_eq!(plan, ["History of the Harrowmere mill", "Size of its pond.", "水磨的现状"]);
        assert_eq!(questions_in("The findings cover everything.", 3), [""; 0]);
    }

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
