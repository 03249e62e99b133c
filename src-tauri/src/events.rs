//! What the window is told without asking. Each event is declared once, here.

use footnote_protocol::Event;
use footnote_protocol::doctor::Finding;
use footnote_protocol::library::LibraryView;
use footnote_protocol::parts::SetupEvent;
use footnote_protocol::window::MenuCommand;
use serde::Serialize;
use tauri::{Emitter, Wry};

/// The label of the one window that shows the app.
pub const MAIN: &str = "main";

pub trait WindowEvent: Serialize + Clone {
    const NAME: &str;

    fn send(self, app: &impl Emitter<Wry>) {
        // This fails only once the window has closed.
        let _ = app.emit_to(MAIN, Self::NAME, self);
    }
}

macro_rules! events {
    ($($listener:ident: $payload:ty,)*) => {
        $(impl WindowEvent for $payload {
            const NAME: &str = stringify!($listener);
        })*

        /// Lists each event's name with the type of its payload.
        #[cfg(test)]
        pub fn signatures(types: &mut crate::typescript::Types) -> Vec<(&'static str, String)> {
            vec![$((<$payload>::NAME, types.name::<$payload>())),*]
        }
    };
}

events! {
    on_event: Event,
    on_setup: SetupEvent,
    on_library: LibraryView,
    on_menu: MenuCommand,
    on_finding: Finding,
}
