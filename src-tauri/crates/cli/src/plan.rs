//! A research's plan in the terminal.

use footnote_protocol::research::{BranchStatus, Length, Plan, Research};
use serde_json::{Value, json};

use crate::args;
use crate::console::Console;

/// What the flags say of the plan.
#[derive(Clone, Default)]
pub struct Wishes {
    pub minutes: Option<u32>,
    pub tokens: Option<u64>,
    pub length: Option<args::Length>,
    pub audience: Option<String>,
}

/// Shows the plan and, in a terminal and without `yes`, lets the user edit it. None if they call it off.
pub async fn agree(console: Console, proposed: &Plan, wishes: &Wishes, yes: bool) -> Option<Plan> {
    let (minutes, tokens) = (wishes.minutes.unwrap_or(proposed.minutes), wishes.tokens.unwrap_or(proposed.tokens));
    let length = match wishes.length {
        Some(args::Length::Short) => Length::Short,
        Some(args::Length::Standard) => Length::Standard,
        Some(args::Length::Long) => Length::Long,
        None => proposed.length,
    };
    let audience = wishes.audience.clone().unwrap_or_else(|| proposed.audience.clone());
    let mut questions = proposed.questions.clone();
    loop {
        console.aside(&console.say("terminal-plan", json!({ "minutes": minutes, "tokens": tokens })));
        questions.iter().zip(1..).for_each(|(question, number)| console.aside(&format!("  {number}. {question}")));
        let can_edit = !yes && console.can_ask();
        let line = if can_edit {
            console.read_line(&console.say("terminal-plan-edit", Value::Null)).await?
        } else {
            String::new()
        };
        match line.strip_prefix('-').and_then(|number| number.trim().parse::<usize>().ok()) {
            _ if line.is_empty() => return Some(Plan { questions, minutes, tokens, length, audience }),
            Some(number) if (1..=questions.len()).contains(&number) => drop(questions.remove(number - 1)),
            Some(_) => {}
            None => questions.push(line),
        }
    }
}

/// A line for each thing that has happened, which stays the same as the research goes on.
pub fn news(console: Console, research: &Research) -> Vec<String> {
    let ended = research.branches.iter().filter_map(|branch| {
        let outcome = match (&branch.error, branch.status) {
            (Some(error), _) => format!("✗ {}", console.language.explain(error).message),
            (None, BranchStatus::Done) => console.say("terminal-findings", json!({ "count": branch.findings })),
            _ => return None,
        };
        Some(format!("  {} ({outcome})", branch.question))
    });
    let named = |prefix: &str, name: Value| {
        console.say(&format!("{prefix}-{}", name.as_str().unwrap_or_default()), Value::Null)
    };
    ended
        .chain(research.cut_short.map(|limit| named("limit", json!(limit))))
        .chain([named("phase", json!(research.phase))])
        .collect()
}

/// Each key finding, with the sources that say so in groups that count once.
pub fn findings(console: Console, research: &Research) -> String {
    let lines = research.findings.iter().map(|finding| {
        let groups =
            finding.support.iter().map(|group| group.iter().map(|id| format!("[{id}]")).collect::<Vec<_>>().join("="));
        let support = console.say("terminal-independent", json!({ "count": finding.support.len() }));
        let against: String = finding.conflicts.iter().map(|passage| format!(" ≠[{}]", passage.source)).collect();
        let left_out = if finding.is_left_out {
            format!(" {}", console.say("finding-left-out", Value::Null))
        } else {
            String::new()
        };
        format!("- {}\n  {support}: {}{against}{left_out}\n", finding.text, groups.collect::<Vec<_>>().join(" "))
    });
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n{}\n{lines}", console.say("terminal-key-findings", Value::Null)) }
}
