//! Lays the grid out, and fills its missing cells a few documents at a time.

use std::collections::HashSet;

use footnote_agent::Writer;
use footnote_protocol::grid::{GridColumn, GridDocument, GridRow, GridStep};
use footnote_protocol::record::Entry;
use footnote_protocol::{Event, JobProblem, Result, abridged};
use footnote_record::Recorder;
use footnote_record::view::GridLog;
use footnote_services::library::as_material;
use footnote_tools::Visit;
use futures_util::{StreamExt, stream};
use tokio_util::sync::CancellationToken;

use super::asking::Asking;
use crate::checking::Reader;

const ROWS: usize = 10_000;
const TITLE_CHARS: usize = 100;
const AT_ONCE: usize = 4;

pub struct Filling<'a> {
    pub recorder: &'a Recorder,
    pub writer: Option<&'a Writer>,
    pub reader: &'a Reader,
    pub columns: &'a [GridColumn],
}

impl Filling<'_> {
    pub async fn run(&self, visit: &Visit) -> Result<()> {
        let Self { recorder, columns, writer, .. } = *self;
        let documents = self.lay_out(visit).await?;
        let items = recorder.history.items(&recorder.session)?;
        let log = GridLog::of(&items);
        let mut rows: Vec<GridRow> = documents.iter().map(|document| log.row(document, columns)).collect();
        rows.retain(|row| row.cells.contains(&None));
        // After a failure no row is begun, and those under way are finished, since they are paid for.
        let (total, failed) = (rows.len(), CancellationToken::new());
        let begun = stream::iter(rows).take_until(failed.cancelled()).map(|row| self.fill(row, &log));
        let filled = begun.buffer_unordered(if writer.is_some_and(Writer::is_weak) { 1 } else { AT_ONCE });
        let (mut filled, mut done, mut unclear, mut failure) = (std::pin::pin!(filled), 0, 0, None);
        while let Some(row) = filled.next().await {
            match row {
                Ok(row) => {
                    done += 1;
                    unclear += row.cells.iter().filter(|cell| cell.is_none()).count();
                    recorder.send(Event::GridRow { session: recorder.session.clone(), row, done, total });
                }
                Err(problem) => {
                    failed.cancel();
                    failure.get_or_insert(problem);
                }
            }
        }
        failure.or((unclear > 0).then(|| JobProblem::GridUnclear { count: unclear }.into())).map_or(Ok(()), Err)
    }

    /// Makes each document a source of the session, so that its cells can be checked for as long as that lasts.
    async fn lay_out(&self, visit: &Visit) -> Result<Vec<GridDocument>> {
        let (recorder, documents) = (self.recorder, visit.library.readable().await?);
        if documents.is_empty() {
            return Err(JobProblem::GridHasNoDocuments.into());
        } else if documents.len() > ROWS {
            return Err(JobProblem::GridTooLong { limit: ROWS }.into());
        }
        let (mut rows, mut taken) = (Vec::new(), HashSet::new());
        for (document, _) in documents {
            let new = as_material(visit.open_listed(document.id).await?, Vec::new()).snapshot;
            let (source, snapshot) = recorder.history.add_snapshot(&recorder.session, &new)?;
            let title = abridged(&document.title, TITLE_CHARS);
            let title = if taken.insert(title.clone()) { title } else { format!("{title} ({source})") };
            rows.push(GridDocument { source, snapshot, title });
        }
        let columns = self.columns.iter().map(|column| column.key.clone()).collect();
        recorder.append(Entry::Grid(GridStep::Laid { columns, rows: rows.clone() })).map(|()| rows)
    }

    async fn fill(&self, mut row: GridRow, log: &GridLog<'_>) -> Result<GridRow> {
        let Self { recorder, writer, reader, columns } = *self;
        let snapshot = recorder.history.snapshot(&recorder.session, row.document.snapshot)?;
        let open: Vec<usize> = (0..columns.len()).filter(|position| row.cells[*position].is_none()).collect();
        let questions: Vec<&GridColumn> = open.iter().map(|position| &columns[*position]).collect();
        let asking = Asking::new(recorder, &snapshot, log.unused_replies(snapshot.id));
        let (answers, usage) = asking.answer(&questions, writer, reader).await?;
        let mut cells = Vec::new();
        for (position, cell) in open.into_iter().zip(answers) {
            cells.extend(cell.clone().map(|cell| (columns[position].key.clone(), cell)));
            row.cells[position] = cell;
        }
        recorder.store(Entry::Grid(GridStep::Filled { snapshot: snapshot.id, cells, usage }))?;
        // With no model nothing else waits, and Stop must get its turn.
        tokio::task::yield_now().await;
        Ok(row)
    }
}
