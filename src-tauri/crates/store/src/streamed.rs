//! A reply that is still streaming, kept in a file so that it outlives a crash.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use footnote_protocol::Result;
use footnote_protocol::record::{Entry, ItemId, Reply};
use serde::{Deserialize, Serialize};

use crate::History;

const STREAMING: &str = "reply";

/// Dropping it removes the file, so it is kept until the reply is in the record.
pub struct StreamedReply {
    path: PathBuf,
    /// None once a write has failed. The reply is worth going on with all the same.
    file: Option<File>,
}

/// The file's first line.
#[derive(Serialize, Deserialize)]
struct Opening {
    parent: Option<ItemId>,
    reply: Reply,
}

/// Each later line: the bytes of the text that stay, and what is added to the text and to the reasoning.
type Addition = (usize, String, String);

impl StreamedReply {
    pub fn add(&mut self, kept: usize, text: &str, reasoning: &str) {
        self.write_line(&(kept, text, reasoning));
    }

    fn write_line(&mut self, value: &impl Serialize) {
        let line = serde_json::to_string(value).unwrap_or_default() + "\n";
        self.file.take_if(|file| file.write_all(line.as_bytes()).is_err());
    }
}

impl Drop for StreamedReply {
    fn drop(&mut self) {
        self.file.take();
        let _ = fs::remove_file(&self.path);
    }
}

impl History {
    /// `reply` has no text yet. The session's lock must be held.
    pub fn begin_streamed(&self, session: &str, parent: Option<ItemId>, reply: Reply) -> StreamedReply {
        let path = self.piece(session, STREAMING);
        let file = fs::create_dir_all(self.home.unfinished()).and_then(|()| File::create(&path)).ok();
        let mut streamed = StreamedReply { path, file };
        streamed.write_line(&Opening { parent, reply });
        streamed
    }

    /// Adds a reply that was left behind to the record. The session's lock must be held.
    pub(crate) fn keep_streamed(&self, session: &str) -> Result<()> {
        let path = self.piece(session, STREAMING);
        let Ok(bytes) = fs::read(&path) else { return Ok(()) };
        if let Some(Opening { parent, reply }) = put_together(&bytes) {
            let has_gone_on = "SELECT 1 FROM items WHERE session = ? AND parent IS ?
                               AND entry ->> 'type' NOT IN ('table_changed', 'late_check')";
            let has_parent = "SELECT 1 FROM items WHERE session = ? AND id IS ?";
            let holds = |query| self.read(|db| db.prepare(query)?.exists(rusqlite::params![session, parent]));
            if holds(has_parent)? && !holds(has_gone_on)? {
                let used = self.summary(session)?.updated.as_millisecond();
                self.append(session, parent, Entry::Reply(reply))?;
                // The session keeps its place in the list, since the user has not come back to it.
                self.write(|db| {
                    db.execute("UPDATE sessions SET updated = ? WHERE id = ?", rusqlite::params![used, session])
                })?;
            }
        }
        let _ = fs::remove_file(path);
        Ok(())
    }
}

/// None if nothing had arrived. The last line may be cut.
fn put_together(bytes: &[u8]) -> Option<Opening> {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let Opening { parent, mut reply } = serde_json::from_slice(lines.next()?).ok()?;
    for (kept, text, reasoning) in lines.map_while(|line| serde_json::from_slice::<Addition>(line).ok()) {
        reply.text.truncate(reply.text.floor_char_boundary(kept));
        reply.text += &text;
        reply.reasoning += &reasoning;
    }
    (!reply.text.is_empty() || !reply.reasoning.is_empty()).then_some(Opening { parent, reply })
}
