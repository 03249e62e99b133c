//! What the tools share that use the session's workspace.

use std::sync::Arc;

use footnote_protocol::abridged;
use footnote_store::Files;
use tokio::sync::Mutex;

const LISTED: usize = 100;

/// Calls that use the workspace hold this, and so run one after another in the order they were made.
pub type WorkspaceTurn = Arc<Mutex<()>>;

/// A model's code may have named the files, so each name is kept to one line.
pub fn listed_files(files: &Files) -> String {
    let named = files.iter().take(LISTED).map(|(path, file)| format!("{} ({} bytes)", abridged(path, 200), file.bytes));
    let more = (files.len() > LISTED).then(|| format!("and {} more", files.len() - LISTED));
    if files.is_empty() { "no files".into() } else { named.chain(more).collect::<Vec<_>>().join(", ") }
}
