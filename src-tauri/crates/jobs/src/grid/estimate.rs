//! Says what a grid will take, before anything is spent on it.

use std::collections::HashMap;

use footnote_protocol::Result;
use footnote_protocol::grid::{GridColumn, GridEstimate};
use footnote_record::view::GridLog;
use footnote_services::library::{Library, document_identity};
use footnote_store::History;

use super::asking::reading_budget;

const BYTES_PER_TOKEN: usize = 4;
const PROMPT_TOKENS: usize = 500;
/// This is for a cell's question and answer, and for the judge to read its passage again.
const CELL_TOKENS: usize = 220;

/// A document that has changed since its cells were filled is not counted.
pub async fn estimate(
    history: &History,
    library: &Library,
    session: Option<&str>,
    columns: &[GridColumn],
    has_model: bool,
) -> Result<GridEstimate> {
    let mut missing = HashMap::new();
    if let Some(session) = session {
        let items = history.items(session)?;
        let log = GridLog::of(&items);
        for row in log.grid().rows {
            let empty = log.row(&row.document, columns).cells.iter().filter(|cell| cell.is_none()).count();
            missing.insert(history.identity(session, row.document.source)?, empty);
        }
    }
    let mut estimate = GridEstimate::default();
    for (document, bytes) in library.readable().await? {
        let cells = missing.get(&Some(document_identity(&document))).copied().unwrap_or(columns.len());
        if cells > 0 {
            let tokens = bytes.min(reading_budget(cells)) / BYTES_PER_TOKEN + PROMPT_TOKENS + cells * CELL_TOKENS;
            estimate.documents += 1;
            estimate.cells += cells;
            estimate.tokens += if has_model { tokens as u64 } else { 0 };
        }
    }
    Ok(estimate)
}
