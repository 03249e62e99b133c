//! Saves files where the user chooses, and hands files and links to the system.

use std::ffi::OsStr;
use std::path::PathBuf;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_engine::{Engine, write_whole};
use footnote_protocol::table::TableFormat;
use footnote_protocol::{FileProblem, Problem, Result, WebProblem};
use tauri::{Url, WebviewWindow};

use super::dialogs::choose_target;

pub async fn save_file(window: &WebviewWindow, engine: &Engine, session: &str, path: &str) -> Result<Option<PathBuf>> {
    let Some(target) = choose_target(window, path.rsplit('/').next().unwrap_or_default()).await else {
        return Ok(None);
    };
    engine.sessions.copy_out(session, path, &target)?;
    Ok(Some(target))
}

pub async fn save_table(
    window: &WebviewWindow,
    engine: &Engine,
    session: &str,
    name: String,
    format: TableFormat,
) -> Result<Option<PathBuf>> {
    let Some(target) = choose_target(window, &table_file(&name, format)).await else { return Ok(None) };
    engine.sessions.save_table(session, name, format, &target).await?;
    Ok(Some(target))
}

pub async fn save_grid(
    window: &WebviewWindow,
    engine: &Engine,
    session: &str,
    format: TableFormat,
) -> Result<Option<PathBuf>> {
    let Some(target) = choose_target(window, &table_file("grid", format)).await else { return Ok(None) };
    engine.sessions.save_grid(session, format, engine.config.language(), &target).await?;
    Ok(Some(target))
}

fn table_file(name: &str, format: TableFormat) -> String {
    format!("{name}.{}", if format == TableFormat::Csv { "csv" } else { "xlsx" })
}

pub async fn save_chart(window: &WebviewWindow, name: &str, base64: &str) -> Result<Option<PathBuf>> {
    let bytes = decoded(base64)?;
    let Some(target) = choose_target(window, name).await else { return Ok(None) };
    write_whole(&target, &bytes[..])?;
    Ok(Some(target))
}

pub fn decoded(base64: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(base64).map_err(|error| Problem::Internal { detail: error.to_string() })
}

/// Opens only web addresses, since the system would run whatever else it was handed.
pub fn open_link(url: String) -> Result<()> {
    let address = Url::parse(&url).ok().filter(|address| matches!(address.scheme(), "http" | "https"));
    open_outside(address.ok_or(WebProblem::BadAddress { url })?.as_str())
}

pub fn open_outside(target: impl AsRef<OsStr>) -> Result<()> {
    let target = target.as_ref();
    open::that_detached(target).map_err(|error| {
        FileProblem::NoOpener { target: target.display().to_string(), detail: error.to_string() }.into()
    })
}
