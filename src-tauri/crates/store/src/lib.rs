//! Everything that Footnote keeps: the data folder, the history in it, the settings file, and keys in the OS keychain.
//! All of it blocks, briefly.

mod backups;
mod damage;
mod database;
mod history;
mod home;
mod import;
mod index;
pub mod keys;
mod lock;
mod pasted;
mod pictures;
mod rescue;
mod search_memory;
pub mod settings;
mod snapshots;
mod unsent;
mod workspace;

pub use history::{History, new_session_id};
pub use home::{Home, write_whole};
pub use import::{Arrival, Staging, is_portable_path, is_session_id};
pub use index::{Holder, IndexedTurn, Searchable, TextKind, Use, Used};
pub use lock::{Presence, SessionLock};
pub use pictures::picture_type;
pub use search_memory::SearchMemory;
pub use snapshots::NewSnapshot;
pub use workspace::{DOWNLOADS, Files, UPLOADS, Workspace, inner_path};

use sha2::{Digest, Sha256};

/// In hex.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}
