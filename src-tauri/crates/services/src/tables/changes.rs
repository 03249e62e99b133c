//! The changes that a user can make to a table. Each one becomes an item of the record.

use footnote_protocol::table::{Reading, Table, TableChange};
use footnote_protocol::{Result, TableProblem, abridged};

use super::session::SessionTables;

const MEANING_CHARS: usize = 1000;

impl SessionTables {
    /// Says what a column means. Without a column, says what the whole table means.
    pub fn set_meaning(&self, name: &str, column: Option<String>, text: &str) -> Result<Table> {
        let meaning = abridged(text, MEANING_CHARS);
        let table = self.store.set_meaning(name, column.as_deref(), &meaning)?;
        self.record(&table.name, TableChange::Described { column, meaning })?;
        Ok(table)
    }

    /// Reads a table's file again, with these choices added to the earlier ones.
    pub fn reread(&self, name: &str, choices: Reading) -> Result<()> {
        let origin = self.store.table(name)?.origin;
        self.workspace.read(&origin).map_err(|_| TableProblem::NotFromFile { name: name.into() })?;
        let earlier = self.store.reading(&origin)?;
        let reading = Reading {
            day_first: choices.day_first.or(earlier.day_first),
            decimal_comma: choices.decimal_comma.or(earlier.decimal_comma),
            separator: choices.separator.or(earlier.separator),
        };
        for table in self.load_file(&origin, reading)? {
            self.record(&table.name, TableChange::Reread { reading })?;
        }
        Ok(())
    }
}
