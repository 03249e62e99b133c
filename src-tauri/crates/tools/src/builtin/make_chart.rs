//! A chart from a table's name and columns, so that the model retypes no number.

use footnote_agent::{Context, Guests, Outgoing, Output, Reads, Tool};
use footnote_charts::Request;
use footnote_protocol::chart::ChartKind;
use footnote_protocol::{Exhibit, Result, TableProblem, Title, abridged};
use footnote_services::tables::odd_cells;
use footnote_setup::blocking;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::WorkspaceTurn;

const FOLDER: &str = "charts";
/// A histogram can bin this many rows. Any other kind of chart refuses far sooner.
const ROWS: u64 = 1_000_000;

pub struct MakeChart {
    pub turn: WorkspaceTurn,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    table: String,
    kind: ChartKind,
    /// The column along the bottom, of slices, or to bin.
    x: String,
    #[serde(default)]
    y: Vec<String>,
    /// A column that splits y, or a heat map's rows.
    series: Option<String>,
    title: Option<String>,
    /// Log scale.
    log: Option<bool>,
}

impl Tool for MakeChart {
    type Input = Input;
    const NAME: &str = "make_chart";
    const TITLE: Title = Title::new("tool-make_chart");
    const DESCRIPTION: &str =
        "Shows the user a chart of a table. It adds nothing up: group with run_sql first. Prefer it to Python.";
    const READS: Reads = Reads::Session;
    const GUESTS: Guests = Guests::Refused;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let _alone = self.turn.lock().await;
        let tables = call.tables()?;
        blocking(move || {
            let table = tables.store.table(&input.table)?;
            if table.row_count > ROWS {
                return Err(TableProblem::ChartTooLarge { what: "rows".into(), limit: ROWS as usize }.into());
            }
            let names: Vec<String> = [input.x].into_iter().chain(input.y).chain(input.series.clone()).collect();
            let (mut y, rows) = tables.store.columns(&table.name, &names, ROWS)?;
            let drawn: Vec<_> = y.iter().map(|column| column.name.clone()).collect();
            let notes: String = odd_cells(&table, &drawn).iter().map(|note| format!("\nNote: {note}")).collect();
            let (x, series) = (y.remove(0), input.series.and_then(|_| y.pop()));
            let (title, log) = (input.title.map(|title| abridged(&title, 160)), input.log.unwrap_or_default());
            let providers = table.providers().collect::<Vec<_>>().join(", ");
            let mut chart = footnote_charts::build(
                &Request { kind: input.kind, table: table.name, title, x, y, series, log },
                &rows,
            )?;
            let name = format!("{}.svg", chart.title.replace(['/', '\\'], " "));
            if !providers.is_empty() {
                // The title goes wherever the chart does: the window, a saved picture, an export.
                chart.title = format!("{} ({providers})", chart.title);
            }
            let file = tables.workspace.add(FOLDER, &name, footnote_charts::svg(&chart).as_bytes())?;
            let remark = format!(
                "{} The user sees it beside your answer, so do not link it.{notes}",
                footnote_charts::summary(&chart)
            );
            Ok(Output {
                remark,
                saved: vec![file.clone()],
                exhibits: vec![Exhibit::Chart { chart, file }],
                ..Output::default()
            })
        })
        .await
    }
}
