//! The grid as a table, for SQL and charts, and as a file with its passages.

use footnote_protocol::grid::{AnswerKind, GRID_TABLE, Grid, GridCell, GridColumn};
use footnote_protocol::table::{Column, ColumnKind, Reading, Table, TableChange, TableFormat};
use footnote_protocol::{JobProblem, Language, Problem, Result, SourceId, abridged};
use footnote_record::view::GridLog;
use footnote_tables::{Data, Tables};
use serde_json::{Value, json};

use super::session::SessionTables;

const VALUE_CHARS: usize = 1000;
const MEANING: &str = "Each row is a document. A gap means that it does not say, was not read, or failed the check.";

type Filled = (Column, Vec<Value>);

impl SessionTables {
    pub fn grid(&self) -> Result<Grid> {
        Ok(GridLog::of(&self.history.items(&self.session)?).grid())
    }

    /// Writes the grid's table again if cells were filled or reviewed since, as before a crash.
    pub fn renew_grid(&self) -> Result<Option<Table>> {
        let items = self.history.items(&self.session)?;
        let log = GridLog::of(&items);
        if !log.is_newer_than_table {
            return Ok(None);
        }
        let grid = log.grid();
        let mut columns = vec![titles(&grid, "document")];
        for (position, column) in grid.columns.iter().enumerate() {
            let cells = grid.rows.iter().map(|row| row.cells[position].as_ref().filter(|cell| !cell.is_refused()));
            columns.extend(values(column, &cells.collect::<Vec<_>>()));
        }
        let mut table = load(&self.store, columns)?;
        if table.meaning.is_empty() {
            table = self.store.set_meaning(&table.name, None, MEANING)?;
        }
        self.record(&table.name, TableChange::Filled).map(|()| Some(table))
    }

    /// None says that the document does not state it.
    pub fn review_cell(&self, source: SourceId, column: String, value: Option<String>) -> Result<()> {
        let Grid { columns, rows } = self.grid()?;
        if columns.iter().all(|own| own.key != column) || rows.iter().all(|row| row.document.source != source) {
            return Err(JobProblem::NoSuchCell.into());
        }
        let value = value.map(|value| abridged(&value, VALUE_CHARS)).filter(|value| !value.is_empty());
        self.record(GRID_TABLE, TableChange::Reviewed { source, column, value })?;
        self.renew_grid().map(drop)
    }

    /// Each question has its values, and then what the check found, the passages and their pages.
    pub fn grid_file(&self, format: TableFormat, language: Language) -> Result<Vec<u8>> {
        let (grid, say) = (self.grid()?, |id: &str| language.say(id, &Value::Null));
        let mut columns = vec![titles(&grid, &say("grid-document"))];
        for (position, column) in grid.columns.iter().enumerate() {
            let cells: Vec<_> = grid.rows.iter().map(|row| row.cells[position].as_ref()).collect();
            let passages = || cells.iter().map(|cell| cell.and_then(|cell| cell.check.as_ref()?.evidence.first()));
            let named = |id: &str, kind| named(&format!("{}: {}", column.question, say(id)), kind);
            columns.extend(values(column, &cells));
            columns.extend([
                (
                    named("grid-check", ColumnKind::Text),
                    cells.iter().map(|cell| json!(language.grid_standing(*cell))).collect(),
                ),
                (
                    named("grid-passage", ColumnKind::Text),
                    passages().map(|one| json!(one.map(|one| &one.text))).collect(),
                ),
                (
                    named("grid-page", ColumnKind::Integer),
                    passages().map(|one| json!(one.and_then(|one| one.page))).collect(),
                ),
            ]);
        }
        let folder = self.history.tables_folder(&self.session)?;
        let scratch = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
        let scratch = scratch.map_err(|error| Problem::unwritable(&folder, &error))?;
        let (store, mut bytes) = (Tables::at(&scratch.path().join("grid.db")), Vec::new());
        store.write(&load(&store, columns)?.name, format, &mut bytes).map(|()| bytes)
    }
}

fn named(name: &str, kind: ColumnKind) -> Column {
    Column { name: name.into(), kind, unit: None, meaning: String::new() }
}

fn titles(grid: &Grid, name: &str) -> Filled {
    (named(name, ColumnKind::Text), grid.rows.iter().map(|row| json!(row.document.title)).collect())
}

/// Numbers whose units differ get a second column, so that days and months are not added up unawares.
fn values(column: &GridColumn, cells: &[Option<&GridCell>]) -> Vec<Filled> {
    let texts: Vec<Value> = cells.iter().map(|cell| json!(cell.and_then(|cell| cell.value.as_ref()))).collect();
    let amounts: Vec<_> = cells.iter().map(|cell| cell.and_then(|cell| cell.amount.as_ref())).collect();
    let Some((_, unit)) = amounts.iter().flatten().next() else {
        let is_day = |text: &Value| {
            text.as_str().is_none_or(|text| text.len() == 10 && text.parse::<jiff::civil::Date>().is_ok())
        };
        let kind = if column.kind == AnswerKind::Date && texts.iter().all(is_day) {
            ColumnKind::Date
        } else {
            ColumnKind::Text
        };
        return vec![(named(&column.question, kind), texts)];
    };
    let is_uniform =
        amounts.iter().zip(&texts).all(|(amount, text)| amount.map_or(text.is_null(), |own| own.1 == *unit));
    let unit = Some(unit.clone()).filter(|unit| is_uniform && !unit.is_empty());
    let numbers = amounts.iter().map(|amount| json!(amount.map(|(number, _)| number))).collect();
    let as_written =
        (!is_uniform).then(|| (named(&format!("{} (as written)", column.question), ColumnKind::Text), texts));
    [(Column { unit, ..named(&column.question, ColumnKind::Real) }, numbers)].into_iter().chain(as_written).collect()
}

fn load(store: &Tables, filled: Vec<Filled>) -> Result<Table> {
    let (columns, values): (Vec<Column>, Vec<Vec<Value>>) = filled.into_iter().unzip();
    let rows = (0..values[0].len()).map(|row| values.iter().map(|column| column[row].clone()).collect()).collect();
    let mut loaded = store.load(GRID_TABLE, GRID_TABLE, Data::Typed { columns, rows }, Reading::default())?;
    Ok(loaded.pop().ok_or(JobProblem::GridHasNoDocuments)?)
}
