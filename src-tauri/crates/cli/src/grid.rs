//! `grid`.

use std::path::PathBuf;

use clap::Args;
use footnote_engine::Engine;
use footnote_protocol::grid::{Grid, GridCell, GridRow};
use footnote_protocol::record::Job;
use footnote_protocol::table::TableFormat;
use footnote_protocol::window::Ask;
use footnote_protocol::{Problem, Result, TurnStatus};
use serde_json::{Value, json};

use crate::asking::{exit, money, run_turn, tell_cost};
use crate::console::{Console, Exit};
use crate::exporting::require_free;
use crate::plan::Wishes;
use crate::progress::Finished;

#[derive(Args)]
pub struct GridArgs {
    /// A question, which may end in [number], [date], [yes/no] or [one|another]; may be repeated
    #[arg(long = "column", value_name = "QUESTION", num_args = 1.., required_unless_present = "session")]
    columns: Vec<String>,
    /// Ask this project's documents [default: the library's]
    #[arg(long, value_name = "NAME")]
    project: Option<String>,
    /// Go on with this session's grid, and fill only what is missing
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// A model from the settings, or "none"
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Save it as XLSX or CSV, by the file's extension
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// A grid needs no approval and uses no web tool, so these change nothing
    #[arg(long, alias = "offline", hide = true, overrides_with = "yes")]
    yes: bool,
}

pub async fn grid(engine: &Engine, console: Console, arguments: GridArgs) -> Result<Exit> {
    let GridArgs { mut columns, project, session, model, output, force, .. } = arguments;
    let target = output.map(|path| target(path, force)).transpose()?;
    if let Some(session) = &session {
        columns.splice(0..0, engine.sessions.grid(session).await?.columns.into_iter().map(|column| column.key));
    }
    let ask = Ask { session, project, model, columns, job: Job::Grid, offline: true, ..Ask::default() };
    let estimate = engine.turns.estimate_grid(ask.clone()).await?;
    if estimate.tokens > 0 {
        console.aside(&console.say("grid-estimate", json!(estimate)));
        let settings = engine.config.settings()?;
        if let Some(price) =
            settings.models.get(ask.model.as_ref().unwrap_or(&settings.model)).and_then(|model| model.price)
        {
            let cost = money(engine, price.estimate(estimate.tokens));
            console.aside(&console.say("terminal-estimated-cost", json!({ "cost": cost })));
        }
    }
    let Finished { session, turn, .. } = run_turn(engine, console, ask, true, &Wishes::default()).await?;
    let grid = engine.sessions.grid(&session).await?;
    if let Some((path, format)) = target.filter(|_| !grid.rows.is_empty()) {
        engine.sessions.save_grid(&session, format, console.language, &path).await?;
        console.aside(&console.say("terminal-exported", json!({ "path": path })));
    }
    let mut report = json!({
        "session": session,
        "status": turn.status,
        "columns": grid.columns.iter().map(|column| &column.question).collect::<Vec<_>>(),
        "rows": grid.rows.iter().map(row_json).collect::<Vec<_>>(),
        "usage": turn.usage,
    });
    turn.error.iter().for_each(|problem| report["error"] = json!(console.language.explain(problem)));
    console.result(&report, &as_text(console, &grid));
    if !console.json {
        tell_cost(engine, console, turn.usage.cost_millionths);
        turn.error.iter().for_each(|problem| console.complain(problem));
        let message = if turn.status == TurnStatus::Done { "terminal-session" } else { "terminal-grid-resume" };
        console.aside(&console.say(message, json!({ "session": session })));
    }
    Ok(exit(&turn))
}

/// This is checked before anything is spent.
fn target(path: PathBuf, force: bool) -> Result<(PathBuf, TableFormat)> {
    require_free(&path, force)?;
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "xlsx" => Ok((path, TableFormat::Xlsx)),
        "csv" => Ok((path, TableFormat::Csv)),
        _ => Err(Problem::Usage { detail: "-o takes a file that ends in .xlsx or .csv".into() }),
    }
}

fn row_json(GridRow { document, cells }: &GridRow) -> Value {
    let cell = |cell: &Option<GridCell>| {
        let GridCell { value, check, is_by_user, .. } = cell.clone().unwrap_or_default();
        let passage = check.as_ref().and_then(|check| check.evidence.first());
        // The verdict was on the value that the user replaced.
        let standing = check.as_ref().filter(|check| Some(&check.text) == value.as_ref());
        json!({
            "value": value,
            "passage": passage.map(|passage| &passage.text),
            "page": passage.and_then(|passage| passage.page),
            "verdict": standing.map(|check| check.verdict),
            "flags": standing.map_or(&[][..], |check| &check.flags),
            "is_filled": cell.is_some(),
            "is_by_user": is_by_user,
        })
    };
    json!({ "title": document.title, "cells": cells.iter().map(cell).collect::<Vec<_>>() })
}

fn as_text(console: Console, Grid { columns, rows }: &Grid) -> String {
    let mut lines = Vec::new();
    for GridRow { document, cells } in rows {
        lines.push(format!("\n{}", document.title));
        for (column, cell) in columns.iter().zip(cells) {
            let value = cell.as_ref().and_then(|cell| cell.value.as_ref()).map(|value| format!("{value}  "));
            let checks: Vec<_> = cell.iter().flat_map(|cell| cell.check.clone()).collect();
            let (standing, page) =
                (console.language.grid_standing(cell.as_ref()), console.language.cited_pages(&checks, document.source));
            lines.push(format!("  {}  {}({standing}{page})", column.question, value.unwrap_or_default()));
        }
    }
    lines.join("\n")
}
