//! `footnote history`.

use footnote_engine::Engine;
use footnote_protocol::history::{FoundSession, Match, MatchPlace};
use footnote_protocol::window::TextPart;
use footnote_protocol::{Result, Session, TurnStatus};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use crate::args::History;
use crate::console::{Console, Exit};
use crate::report;

pub async fn history(engine: &Engine, console: Console, action: History) -> Result<Exit> {
    let zone = TimeZone::system();
    let heading = |session: &str, updated: Timestamp, title: &str| {
        format!("{session}  {}  {title}", updated.to_zoned_datetime(zone.clone()).strftime("%F %R"))
    };
    let or_else =
        |lines: Vec<String>, id| if lines.is_empty() { console.say(id, Value::Null) } else { lines.join("\n") };
    Ok(match action {
        History::List => {
            let sessions = engine.sessions.all()?;
            let lines =
                sessions.iter().filter(|_| !console.json).map(|one| heading(&one.session, one.updated, &one.title));
            console.result(&sessions, &or_else(lines.collect(), "terminal-no-sessions"))
        }
        History::Search { text } => {
            let found = engine.sessions.search(&text.join(" ")).await?;
            let lines = found.iter().flat_map(|FoundSession { session, updated, title_parts, matches, .. }| {
                let matches = matches.iter().map(|one| match_line(console, one));
                [heading(session, *updated, &marked(title_parts))].into_iter().chain(matches)
            });
            console.result(&found, &or_else(lines.collect(), "terminal-nothing-found"))
        }
        History::Show { session } => show(engine, console, &engine.sessions.open(&session)?),
        History::Restore { day } => {
            let sessions = engine.sessions.restore_from_copy(day).await?;
            let text = console.say("history-restored", json!({ "count": sessions.len() }));
            console.result(&json!({ "ok": true, "sessions": sessions }), &text)
        }
        History::Delete { session } => {
            engine.sessions.delete(&session)?;
            console.result(
                &json!({ "ok": true, "session": session }),
                &console.say("terminal-deleted", json!({ "session": session })),
            )
        }
    })
}

fn match_line(console: Console, Match { place, parts }: &Match) -> String {
    let place = match place {
        MatchPlace::Question { .. } => console.say("terminal-found-question", Value::Null),
        MatchPlace::Answer { .. } => console.say("terminal-found-answer", Value::Null),
        MatchPlace::Source { source, title, .. } => format!("[{source}] {}", title.replace('\n', " ")),
    };
    format!("  {place}: {}", marked(parts))
}

fn marked(parts: &[TextPart]) -> String {
    parts.iter().map(|part| if part.highlighted { format!("«{}»", part.text) } else { part.text.clone() }).collect()
}

fn show(engine: &Engine, console: Console, Session { session, title, turns, sources }: &Session) -> Exit {
    let reports: Value = turns.iter().map(|turn| report::turn_json(engine, console, session, turn, sources)).collect();
    let texts = turns.iter().map(|turn| {
        let ending = match turn.status {
            TurnStatus::Stopped => Some(console.say("export-stopped", Value::Null)),
            TurnStatus::Interrupted => Some(console.say("export-interrupted", Value::Null)),
            _ => turn.error.as_ref().map(|error| console.language.explain(error).message),
        };
        let body =
            format!("{}\n{}{}", turn.answer, report::under_answer(console, turn, sources), ending.unwrap_or_default());
        format!("# {}\n\n{}", turn.question, body.trim())
    });
    console.result(
        &json!({ "session": session, "title": title, "turns": reports }),
        &texts.collect::<Vec<_>>().join("\n\n"),
    )
}
