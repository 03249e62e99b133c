//! Derives a session's grid from its items. All branches share it, as they share the tables.

use std::collections::HashMap;

use footnote_evidence::check::amount_in;
use footnote_protocol::grid::{AnswerKind, Grid, GridCell, GridColumn, GridDocument, GridRow, GridStep};
use footnote_protocol::record::{Entry, Item};
use footnote_protocol::table::TableChange;
use footnote_protocol::{SnapshotId, SourceId};

/// Every cell that was ever filled or reviewed, whether or not its row and column are shown now.
#[derive(Default)]
pub struct GridLog<'a> {
    layout: Option<(&'a [String], &'a [GridDocument])>,
    filled: HashMap<(SnapshotId, &'a str), &'a GridCell>,
    reviewed: HashMap<(SourceId, &'a str), &'a Option<String>>,
    replies: HashMap<SnapshotId, Vec<(&'a str, &'a str)>>,
    /// Whether the grid has changed since its table was written.
    pub is_newer_than_table: bool,
}

impl<'a> GridLog<'a> {
    pub fn of(items: &'a [Item]) -> Self {
        let mut log = Self::default();
        for item in items {
            match &item.entry {
                Entry::Grid(GridStep::Laid { columns, rows }) => log.layout = Some((columns, rows)),
                Entry::Grid(GridStep::Replied { snapshot, request, text, .. }) => {
                    log.replies.entry(*snapshot).or_default().push((request, text));
                    continue;
                }
                Entry::Grid(GridStep::Filled { snapshot, cells, .. }) => {
                    log.replies.remove(snapshot);
                    log.filled.extend(cells.iter().map(|(column, cell)| ((*snapshot, column.as_str()), cell)));
                }
                Entry::TableChanged { change: TableChange::Reviewed { source, column, value }, .. } => {
                    log.reviewed.insert((*source, column), value);
                }
                Entry::TableChanged { change: TableChange::Filled, .. } => {}
                _ => continue,
            }
            log.is_newer_than_table = !matches!(item.entry, Entry::TableChanged { change: TableChange::Filled, .. });
        }
        log
    }

    pub fn grid(&self) -> Grid {
        let (columns, rows) = self.layout.unwrap_or_default();
        let columns: Vec<GridColumn> = columns.iter().map(|key| GridColumn::read(key)).collect();
        Grid { rows: rows.iter().map(|document| self.row(document, &columns)).collect(), columns }
    }

    /// Returns the replies that never became cells, each after the hash of its request.
    pub fn unused_replies(&self, snapshot: SnapshotId) -> Vec<(&'a str, &'a str)> {
        self.replies.get(&snapshot).cloned().unwrap_or_default()
    }

    pub fn row(&self, document: &GridDocument, columns: &[GridColumn]) -> GridRow {
        let cell = |column: &GridColumn| {
            let filled = self.filled.get(&(document.snapshot, column.key.as_str())).map(|cell| (*cell).clone());
            // What the user said outlasts a change to the document.
            let Some(&value) = self.reviewed.get(&(document.source, column.key.as_str())) else { return filled };
            let amount = value.as_deref().filter(|_| column.kind == AnswerKind::Number).and_then(amount_in);
            let check = filled.and_then(|cell| cell.check);
            Some(GridCell { value: value.clone(), check, amount, is_by_user: true, ..GridCell::default() })
        };
        GridRow { document: document.clone(), cells: columns.iter().map(cell).collect() }
    }
}
