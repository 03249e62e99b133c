//! MCP in both directions, against the reference implementation and a server that misbehaves.

mod approving;
mod calling;
mod secrets;
mod serving;
mod starting;
mod window;

use footnote_engine::Engine;
use footnote_protocol::window::Ask;
use footnote_protocol::{Event, Turn};
use serde_json::Value;

fn text(report: &Value) -> &str {
    report["text"].as_str().unwrap_or_else(|| panic!("{report}"))
}

/// Runs a tool in the test's own process, and answers any question with "always".
async fn use_always(engine: &Engine, tool: &str, arguments: Value) -> Turn {
    let mut running = engine.turns.call_tool(Ask::default(), tool, &arguments.to_string()).await.unwrap();
    let mut latest = None;
    while let Some(event) = running.events.recv().await {
        if let Event::Turn { turn, .. } = event {
            for call in turn.calls() {
                engine.turns.active.decide(&running.session, call.id, footnote_engine::Decision::Always);
            }
            latest = Some(*turn);
        }
    }
    latest.unwrap()
}
