//! The commands that run a turn: `ask`, `chat` and `tool`.

use std::io::{IsTerminal, stderr, stdin};

use footnote_engine::{Engine, Running};
use footnote_protocol::library::Scope;
use footnote_protocol::record::Effort;
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Problem, Result, Step, Turn, TurnStatus};
use rustyline::config::{Behavior, Config};
use rustyline::error::ReadlineError;
use serde_json::{Value, json};

use crate::args::{self, AnswerArgs, TurnArgs};
use crate::console::{Console, Exit};
use crate::plan::Wishes;
use crate::progress::{Finished, follow};
use crate::report;

pub fn request(turn: TurnArgs, answer: AnswerArgs) -> Ask {
    Ask {
        session: turn.session,
        attachments: turn.attach,
        model: answer.model,
        offline: answer.offline,
        project: answer.project,
        scope: match answer.scope {
            args::Scope::Both => Scope::Both,
            args::Scope::Web => Scope::Web,
            args::Scope::Library => Scope::Library,
        },
        effort: match answer.effort {
            args::Effort::Quick => Effort::Quick,
            args::Effort::Standard => Effort::Standard,
            args::Effort::Thorough => Effort::Thorough,
        },
        ..Ask::default()
    }
}

pub async fn ask(engine: &Engine, console: Console, ask: Ask, yes: bool, wishes: &Wishes) -> Result<Exit> {
    let finished = answer_one(engine, console, ask, yes, wishes).await?;
    if !console.json && (stderr().is_terminal() || finished.turn.status != TurnStatus::Done) {
        console.aside(&format!("\n{}", console.say("terminal-session", json!({ "session": finished.session }))));
    }
    if !console.json && finished.turn.research.as_ref().is_some_and(|research| research.report.is_none()) {
        console.aside(&console.say("terminal-resume", json!({ "session": finished.session })));
    }
    Ok(exit(&finished.turn))
}

pub async fn chat(engine: &Engine, console: Console, turn: TurnArgs, answer: AnswerArgs) -> Result<Exit> {
    let yes = turn.yes;
    let mut next = request(turn, answer);
    let broken = |error: ReadlineError| Problem::Internal { detail: error.to_string() };
    let behavior = if stdin().is_terminal() { Behavior::PreferTerm } else { Behavior::Stdio };
    let config = Config::builder().auto_add_history(true).behavior(behavior).build();
    let mut editor = rustyline::DefaultEditor::with_config(config).map_err(broken)?;
    console.aside(&console.say("terminal-chat-welcome", Value::Null));
    loop {
        let line =
            match tokio::task::block_in_place(|| editor.readline(if stdin().is_terminal() { "\n> " } else { "" })) {
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => break,
                Err(error) => return Err(broken(error)),
            };
        match line.trim() {
            "" => {}
            "/exit" | "/quit" => break,
            line if line.starts_with("/attach ") => {
                let path = line["/attach ".len()..].trim_matches([' ', '"', '\'']);
                next.attachments.push(path.into());
                console.aside(&console.say("terminal-attached", json!({ "path": path })));
            }
            question => {
                let attachments = std::mem::take(&mut next.attachments);
                match answer_one(
                    engine,
                    console,
                    Ask { question: question.into(), attachments, ..next.clone() },
                    yes,
                    &Wishes::default(),
                )
                .await
                {
                    Ok(finished) => next.session = Some(finished.session),
                    Err(problem) => drop(console.fail(&problem)),
                }
            }
        }
    }
    if let Some(session) = next.session {
        console.aside(&console.say("terminal-session", json!({ "session": session })));
    }
    Ok(Exit::Done)
}

pub async fn tool(engine: &Engine, console: Console, running: Running, yes: bool) -> Result<Exit> {
    let Finished { session, turn, sources } = follow(engine, console, running, yes, &Wishes::default()).await?;
    let call = turn.calls().next().ok_or_else(|| turn.error.clone().unwrap_or(Problem::Stopped))?;
    let mut report = report::call_json(engine, console, &session, call, &sources);
    if let Some(table) = report::table_json(engine, &session, call).await? {
        report["table"] = table;
    }
    match &call.error {
        Some(problem) if !console.json => console.complain(problem),
        _ => drop(console.result(&report, &call.result)),
    }
    Ok(if turn.status == TurnStatus::Done && !report::is_ok(call) { Exit::Failed } else { exit(&turn) })
}

/// Says first who will see queries and passages, if that is news.
pub async fn run_turn(engine: &Engine, console: Console, ask: Ask, yes: bool, wishes: &Wishes) -> Result<Finished> {
    let providers = if ask.uses_web() { engine.search.unannounced_providers().await } else { Vec::new() };
    if !providers.is_empty() {
        let names: Vec<String> = providers.iter().map(|provider| console.language.provider(provider)).collect();
        console.aside(&console.say("terminal-search-notice", json!({ "services": names.join(", ") })));
    }
    if let Some(host) = engine.library.unannounced_model_host(&ask) {
        console.aside(&console.say("terminal-library-notice", json!({ "host": host })));
    }
    follow(engine, console, engine.turns.ask(ask).await?, yes, wishes).await
}

async fn answer_one(engine: &Engine, console: Console, ask: Ask, yes: bool, wishes: &Wishes) -> Result<Finished> {
    let finished = run_turn(engine, console, ask, yes, wishes).await?;
    let Finished { session, turn, sources } = &finished;
    if console.json {
        console.json_line(&report::turn_json(engine, console, session, turn, sources));
        return Ok(finished);
    }
    console.write(&report::under_answer(console, turn, sources));
    let checker = engine.turns.checker.progress();
    let has_unread = matches!(turn.summary, Some(Activity::Checked { unread: 1.., .. }));
    if has_unread && checker.done < checker.total && stderr().is_terminal() {
        console.aside(&console.say("terminal-install-checker", Value::Null));
    }
    for path in report::files(engine, session, turn.files()) {
        console.aside(&console.say("terminal-saved", json!({ "path": path })));
    }
    if turn.usage.input_tokens > 0 && (console.verbose || stderr().is_terminal()) {
        console.aside(&console.say("terminal-tokens", json!(turn.usage)));
    }
    tell_cost(engine, console, turn.usage.cost_millionths);
    if let Some(problem) = &turn.error {
        console.complain(problem);
    } else if turn.status == TurnStatus::Stopped
        && turn.steps.last() != Some(&Step::Note { activity: Activity::CheckStopped })
    {
        console.aside(&console.say("export-stopped", Value::Null));
    }
    Ok(finished)
}

pub fn tell_cost(engine: &Engine, console: Console, millionths: u64) {
    if millionths > 0 {
        console.aside(&console.say("terminal-cost", json!({ "cost": money(engine, millionths) })));
    }
}

pub fn money(engine: &Engine, millionths: u64) -> String {
    format!("{}{:.4}", engine.config.sound_settings().spending.currency, millionths as f64 / 1e6)
}

pub fn exit(turn: &Turn) -> Exit {
    match turn.status {
        TurnStatus::Done => Exit::Done,
        TurnStatus::Stopped => Exit::Stopped,
        TurnStatus::Running | TurnStatus::Failed | TurnStatus::Interrupted => Exit::Failed,
    }
}
