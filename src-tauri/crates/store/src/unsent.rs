//! What is in the question boxes. It is kept with the history, so that it goes when its session does.

use footnote_protocol::Result;
use footnote_protocol::history::UnsentQuestion;
use rusqlite::params;

use crate::History;
use crate::history::json;

impl History {
    pub fn unsent(&self) -> Result<Vec<UnsentQuestion>> {
        self.read(|db| db.prepare("SELECT question FROM unsent")?.query_map([], |row| json(row, 0))?.collect())
    }

    /// An empty one is removed, and one for a session that is gone is dropped.
    pub fn save_unsent(&self, unsent: &UnsentQuestion) -> Result<()> {
        let text = serde_json::to_string(unsent).map_err(|error| self.unstorable(&error))?;
        self.write(|db| {
            db.execute("DELETE FROM unsent WHERE session IS ?", [&unsent.session])?;
            if !unsent.text.is_empty() || !unsent.attachments.is_empty() {
                let insert = "INSERT INTO unsent SELECT ?1, ?2 WHERE ?1 IS NULL OR ?1 IN (SELECT id FROM sessions)";
                db.execute(insert, params![unsent.session, text])?;
            }
            Ok(())
        })
    }
}
