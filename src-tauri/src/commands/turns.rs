//! Asking, and reaching a turn while it runs.

use footnote_engine::{Engine, Running};
use footnote_protocol::record::{CallId, ItemId};
use footnote_protocol::research::Steer;
use footnote_protocol::window::Ask;
use footnote_protocol::{Event, Result, SessionId, TurnStatus};
use tauri::{Emitter, WebviewWindow};
use tauri_plugin_notification::NotificationExt;

use super::App;

#[tauri::command]
pub async fn ask(window: WebviewWindow, engine: App<'_>, request: Ask) -> Result<SessionId> {
    Ok(forward(window, Engine::clone(&engine), engine.ask(request).await?))
}

#[tauri::command]
pub async fn read_turn(window: WebviewWindow, engine: App<'_>, session: SessionId, turn: ItemId) -> Result<()> {
    forward(window, Engine::clone(&engine), engine.read_turn(&session, turn)?);
    Ok(())
}

#[tauri::command]
pub async fn answer_with_marks(engine: App<'_>, session: SessionId, turn: ItemId) -> Result<String> {
    engine.answer_with_marks(&session, turn)
}

/// Passes a turn's events on to the window for as long as they come.
fn forward(window: WebviewWindow, engine: Engine, Running { session, mut events }: Running) -> SessionId {
    tauri::async_runtime::spawn(async move {
        let mut waiting = Vec::new();
        while events.recv_many(&mut waiting, usize::MAX).await > 0 {
            // A turn's event holds all that came before it, and a long research's is large.
            let newest = waiting.iter().rposition(|event| matches!(event, Event::Turn { .. }));
            for event in waiting.drain(..).skip(newest.unwrap_or_default()) {
                announce_report(&window, &engine, &event);
                // This fails only once the window has closed.
                let _ = window.emit("footnote://event", event);
            }
        }
        tauri::async_runtime::spawn_blocking(move || engine.index_history());
    });
    session
}

/// A research takes minutes, in which people turn to other things.
fn announce_report(window: &WebviewWindow, engine: &Engine, event: &Event) {
    if let Event::Turn { turn, .. } = event
        && turn.research.is_some()
        && matches!(turn.status, TurnStatus::Done | TurnStatus::Failed)
    {
        let language = engine.language();
        let failure = turn.error.as_ref().map(|error| language.explain(error).message);
        let title = failure.unwrap_or_else(|| language.say("phase-done", &Default::default()));
        let question: String = turn.question.chars().take(200).collect();
        let _ = window.notification().builder().title(title).body(question).show();
    }
}

#[tauri::command]
pub fn steer(engine: App<'_>, session: SessionId, steer: Steer) {
    engine.steer(&session, steer);
}

#[tauri::command]
pub fn stop(engine: App<'_>, session: SessionId) {
    engine.stop(&session);
}

#[tauri::command]
pub fn approve(engine: App<'_>, session: SessionId, call: CallId, allow: bool) {
    engine.approve(&session, call, allow);
}
