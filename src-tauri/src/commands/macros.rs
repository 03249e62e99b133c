//! Derives all that a command needs from its entry in the table.

/// For each entry, this makes a Tauri command, registers it, and describes it for the TypeScript bindings.
///
/// An entry is `name(argument: Type) -> Reply = expression;`. The expression may use `?` and `.await`, and the two names
/// that the table begins with, which stand for the engine and the window.
macro_rules! commands {
    (
        |$engine:ident, $window:ident|
        $($(#[doc = $doc:literal])* $name:ident($($argument:ident: $type:ty),*) -> $reply:ty = $body:expr;)*
    ) => {
        $(
            #[tauri::command]
            #[allow(unused_variables, reason = "few commands need both the engine and the window")]
            async fn $name(
                $engine: tauri::State<'_, footnote_engine::Engine>,
                $window: tauri::WebviewWindow,
                $($argument: $type),*
            ) -> footnote_protocol::Result<$reply> {
                // Tauri makes this future on the main thread, whose stack may be small, and only a box is moved there.
                Box::pin(async move {
                    let reply: $reply = $body;
                    Ok(reply)
                })
                .await
            }
        )*

        pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool + Send + Sync {
            tauri::generate_handler![$($name),*]
        }

        #[cfg(test)]
        pub fn signatures(types: &mut crate::typescript::Types) -> Vec<crate::typescript::Signature> {
            vec![$(crate::typescript::Signature {
                name: stringify!($name),
                docs: &[$($doc),*],
                arguments: vec![$((stringify!($argument), types.name::<$type>())),*],
                reply: types.name::<$reply>(),
            }),*]
        }
    };
}
