//! What the window can ask for. A new command is one entry in `table.rs`.

#[cfg(test)]
mod bindings;
mod dialogs;
mod export;
mod files;
#[macro_use]
mod macros;
mod settings;
mod table;
mod turns;

pub use export::{PRINT_SCHEME, page_to_print};
pub use table::handler;
