//! Everything that Footnote keeps: the data folder, the history in it, the settings file, and keys in the OS keychain.
//! All of it blocks, briefly.

mod backups;
mod copies;
mod damage;
mod database;
mod deletion;
mod disk;
mod history;
mod home;
mod import;
mod index;
pub mod keys;
mod lock;
mod names;
mod pasted;
mod pictures;
mod reading_only;
mod rescue;
mod search_memory;
pub mod settings;
mod snapshots;
mod streamed;
mod unfinished;
mod unsent;
mod workspace;

pub use disk::{write_whole, write_whole_with};
pub use history::{History, new_session_id};
pub use home::Home;
pub use import::{Arrival, Staging};
pub use index::{Holder, IndexedTurn, Searchable, TextKind, Use, Used};
pub use lock::{Presence, SessionLock};
pub use names::{inner_path, is_portable_path, is_session_id, numbered, portable_path};
pub use pictures::picture_type;
pub use reading_only::open_to_read;
pub use search_memory::SearchMemory;
pub use snapshots::NewSnapshot;
pub use streamed::StreamedReply;
pub use workspace::{DOWNLOADS, Files, UPLOADS, Workspace};

use sha2::{Digest, Sha256};

/// In hex.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}
