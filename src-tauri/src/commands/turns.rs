//! Passes a turn's events on to the window.

use footnote_engine::{Engine, Running};
use footnote_protocol::{Event, SessionId, TurnStatus};
use tauri::WebviewWindow;
use tauri_plugin_notification::NotificationExt;

use crate::events::WindowEvent;

/// Returns at once. The events are passed on for as long as they come.
pub fn forward(window: WebviewWindow, engine: &Engine, Running { session, mut events }: Running) -> SessionId {
    let engine = engine.clone();
    tauri::async_runtime::spawn(async move {
        let mut waiting = Vec::new();
        while events.recv_many(&mut waiting, usize::MAX).await > 0 {
            // A turn's event holds all that came before it, and a long research's is large.
            let newest = waiting.iter().rposition(|event| matches!(event, Event::Turn { .. }));
            for event in waiting.drain(..).skip(newest.unwrap_or_default()) {
                announce_report(&window, &engine, &event);
                event.send(&window);
            }
        }
        tauri::async_runtime::spawn_blocking(move || engine.sessions.index());
    });
    session
}

/// A research takes minutes, in which people turn to other things.
fn announce_report(window: &WebviewWindow, engine: &Engine, event: &Event) {
    if let Event::Turn { turn, .. } = event
        && turn.research.is_some()
        && matches!(turn.status, TurnStatus::Done | TurnStatus::Failed)
    {
        let language = engine.config.language();
        let failure = turn.error.as_ref().map(|error| language.explain(error).message);
        let title = failure.unwrap_or_else(|| language.say("phase-done", &Default::default()));
        let question: String = turn.question.chars().take(200).collect();
        let _ = window.notification().builder().title(title).body(question).show();
    }
}
