//! Follows a running turn: shows its steps, streams its answer, asks for approvals and passes on Ctrl-C.

use std::collections::HashSet;
use std::io::{IsTerminal, stdin, stdout};
use std::time::Duration;

use footnote_engine::{Decision, Engine, Running};
use footnote_protocol::research::{Phase, Steer};
use footnote_protocol::{Activity, CallStep, Event, Problem, Result, Source, Step, Turn, TurnStatus};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::console::{Console, is_yes, printable};
use crate::plan::{self, Wishes};

pub struct Finished {
    pub session: String,
    pub turn: Turn,
    pub sources: Vec<Source>,
}

pub async fn follow(
    engine: &Engine,
    console: Console,
    running: Running,
    yes: bool,
    wishes: &Wishes,
) -> Result<Finished> {
    let Running { session, mut events } = running;
    let mut display = Display {
        console,
        spinner: None,
        said: HashSet::new(),
        news: HashSet::new(),
        streamed: String::new(),
        is_mid_line: false,
    };
    let (mut asked, mut has_agreed) = (HashSet::new(), false);
    let mut latest: Option<(Turn, Vec<Source>)> = None;
    // One listener for the whole turn, so that a Ctrl-C between two events is not missed.
    let mut interrupt = tokio::spawn(tokio::signal::ctrl_c());
    let mut is_interrupted = false;
    loop {
        let event = tokio::select! {
            biased;
            event = events.recv() => event,
            _ = &mut interrupt, if !is_interrupted => {
                is_interrupted = true;
                engine.turns.active.stop(&session);
                continue;
            }
        };
        let Some(event) = event else { break };
        match event {
            Event::Verdicts { turn: checked, .. } => {
                display.show(&checked);
                if let Some((turn, _)) = &mut latest {
                    *turn = *checked;
                }
            }
            Event::GridRow { done, total, .. } => display.count_rows(done, total),
            Event::Draft { text, .. } => display.stream(&text),
            Event::Turn { turn, sources, .. } => {
                display.show(&turn);
                if let Some(research) = turn.research.as_ref().filter(|research| research.phase == Phase::AwaitingPlan)
                    && !std::mem::replace(&mut has_agreed, true)
                {
                    display.stop_spinner();
                    match plan::agree(console, &research.plan, wishes, yes).await {
                        Some(plan) => drop(engine.turns.active.steer(&session, Steer::Start { plan })),
                        None => engine.turns.active.stop(&session),
                    }
                }
                for call in turn.calls().filter(|call| call.status.is_none()) {
                    if let Some(request) = call.notes.last().filter(|note| note.asks_approval())
                        && asked.insert(call.id)
                    {
                        // Whoever runs `check` on a draft has asked for its searches, so with nobody to ask they are only shown.
                        let is_told =
                            matches!(request, Activity::ApprovalToSearch { .. }) && (yes || !stdin().is_terminal());
                        if let (Activity::ApprovalToSearch { queries }, true) = (request, is_told) {
                            console
                                .aside(&format!("{}\n{queries}", console.say("terminal-searching-for", Value::Null)));
                        }
                        match if yes || is_told { Reply::Once } else { display.confirm(request, &call.notes).await } {
                            Reply::Always => engine.turns.active.decide(&session, call.id, Decision::Always),
                            Reply::Once => engine.turns.active.decide(&session, call.id, Decision::Once),
                            _ => engine.turns.active.decide(&session, call.id, Decision::Refused),
                        }
                    }
                }
                latest = Some((*turn, sources));
            }
        }
    }
    interrupt.abort();
    display.stop_spinner();
    let (mut turn, sources) = latest.ok_or(Problem::Stopped)?;
    // The answer is whole, but a script must not take the verdicts of a stopped check for final.
    if is_interrupted && turn.status == TurnStatus::Done {
        turn.status = TurnStatus::Stopped;
    }
    Ok(Finished { session, turn, sources })
}

#[derive(PartialEq)]
enum Reply {
    No,
    Once,
    Always,
}

struct Display {
    console: Console,
    spinner: Option<ProgressBar>,
    /// The lines shown so far, by step and line within it, since each event brings the whole turn.
    said: HashSet<(usize, usize)>,
    /// Those about a research.
    news: HashSet<String>,
    streamed: String,
    is_mid_line: bool,
}

impl Display {
    /// Only to a terminal: a pipe gets the answer alone, without what the model said on the way or before a retry.
    fn stream(&mut self, text: &str) {
        if self.console.json || text.is_empty() || !stdout().is_terminal() {
            return;
        }
        self.stop_spinner();
        if !std::mem::replace(&mut self.is_mid_line, true) {
            self.streamed.clear();
        }
        self.streamed.push_str(text);
        self.console.write(text);
    }

    fn show(&mut self, turn: &Turn) {
        if std::mem::take(&mut self.is_mid_line) {
            self.console.line("");
        }
        let language = self.console.language;
        for (position, step) in turn.steps.iter().enumerate() {
            let lines = match step {
                // It is told under the answer.
                Step::Note { activity: Activity::LibraryCovered { .. } } => Vec::new(),
                // The spinner told of it while it lasted.
                Step::Note { activity: Activity::Judging { .. } } if turn.research.is_none() => Vec::new(),
                // A wait or a limit is always worth telling.
                Step::Note { activity } => vec![language.narrate(activity)],
                Step::Reasoning { text } if self.console.verbose => vec![format!("({text})")],
                Step::Call(call) if self.console.verbose => self.call_lines(call),
                _ => Vec::new(),
            };
            for (number, line) in lines.iter().enumerate() {
                if self.said.insert((position, number)) {
                    self.stop_spinner();
                    self.console.aside(line);
                }
            }
        }
        for line in turn.research.as_ref().map(|research| plan::news(self.console, research)).unwrap_or_default() {
            if self.news.insert(line.clone()) {
                self.stop_spinner();
                self.console.aside(&line);
            }
        }
        // A repair may yet replace the answer, and a pipe is to get it once.
        if turn.status != TurnStatus::Running && !turn.is_checking {
            self.show_answer(turn);
        }
        let reading = turn.is_checking.then(|| self.console.say("terminal-checking", Value::Null));
        let doing =
            reading.or_else(|| turn.calls().find(|call| call.status.is_none()).map(|call| language.label(call)));
        let spinner = self.spinner.get_or_insert_with(ProgressBar::new_spinner);
        spinner.set_message(printable(&doing.unwrap_or_else(|| self.console.say("terminal-thinking", Value::Null))));
        spinner.enable_steady_tick(Duration::from_millis(100));
    }

    /// Unless it was streamed as it stands. Corrected citations are listed under it, and need no second copy.
    fn count_rows(&self, done: usize, total: usize) {
        if let Some(spinner) = &self.spinner {
            spinner.set_message(self.console.say("terminal-grid-progress", json!({ "done": done, "total": total })));
        }
    }

    fn show_answer(&mut self, turn: &Turn) {
        let was_recited = !self.streamed.is_empty() && turn.sentences.iter().any(|sentence| sentence.written.is_some());
        if !self.console.json && !turn.answer.is_empty() && !was_recited && self.streamed.trim() != turn.answer {
            self.stop_spinner();
            self.console.line(&turn.answer);
        }
    }

    fn call_lines(&self, call: &CallStep) -> Vec<String> {
        let language = self.console.language;
        let notes = call.notes.iter().map(|note| format!("  {}", language.narrate(note)));
        let found = || call.excerpts.iter().map(|excerpt| format!("[{}]", excerpt.source)).collect();
        let outcome: String = call.error.as_ref().map_or_else(found, |error| language.explain(error).message);
        let ending = call.status.map(|_| format!("  {} ({} ms) {outcome}", call.tool, call.ms));
        [language.label(call)].into_iter().chain(notes).chain(ending).collect()
    }

    async fn confirm(&mut self, request: &Activity, notes: &[Activity]) -> Reply {
        self.stop_spinner();
        let console = self.console;
        let prompt = match request {
            Activity::ApprovalToUse { description, .. } => {
                // An earlier note says that the tool has changed.
                let question = notes.iter().map(|note| console.language.narrate(note)).collect::<Vec<_>>().join("\n");
                console.say("terminal-approve-tool", json!({ "question": question, "description": description }))
            }
            Activity::ApprovalNeeded { .. } | Activity::ApprovalToType { .. } => {
                console.say("terminal-approve-site", json!({ "question": console.language.narrate(request) }))
            }
            Activity::ApprovalToQuery { .. } => {
                console.say("terminal-approve-query", json!({ "question": console.language.narrate(request) }))
            }
            _ => {
                return if console.confirm(&console.language.narrate(request)).await { Reply::Once } else { Reply::No };
            }
        };
        match console.prompt(&prompt).await.as_deref() {
            Some("a" | "always" | "始终") => Reply::Always,
            Some(reply) if is_yes(reply) => Reply::Once,
            _ => Reply::No,
        }
    }

    fn stop_spinner(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}
