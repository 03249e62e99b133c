//! The library, and the files behind documents.

use std::path::PathBuf;

use footnote_protocol::library::{
    DocumentId, DocumentView, LibraryHit, LibraryView, Listed, Listing, PageImage, TextOf,
};
use footnote_protocol::parts::Part;
use footnote_protocol::window::SettingsView;
use footnote_protocol::{Result, Span};
use tauri::WebviewWindow;

use super::parts::reporter;
use super::{App, open_outside};

#[tauri::command]
pub async fn read_library(engine: App<'_>) -> Result<LibraryView> {
    engine.library_view().await
}

#[tauri::command]
pub async fn add_to_library(engine: App<'_>, paths: Vec<PathBuf>) -> Result<LibraryView> {
    for path in paths {
        engine.add_to_library(&path).await?;
    }
    engine.library_view().await
}

#[tauri::command]
pub async fn remove_from_library(engine: App<'_>, path: PathBuf) -> Result<LibraryView> {
    engine.remove_from_library(&path).await?;
    engine.library_view().await
}

#[tauri::command]
pub async fn refresh_library(engine: App<'_>) -> Result<LibraryView> {
    engine.refresh_library(true);
    engine.library_view().await
}

#[tauri::command]
pub async fn list_library(engine: App<'_>, listing: Listing) -> Result<Listed> {
    engine.list_library(listing).await
}

#[tauri::command]
pub async fn search_library(engine: App<'_>, query: String) -> Result<Vec<LibraryHit>> {
    engine.search_library(&query).await
}

#[tauri::command]
pub async fn open_document(engine: App<'_>, document: DocumentId, highlights: Vec<Span>) -> Result<DocumentView> {
    engine.open_document(document, &highlights).await
}

#[tauri::command]
pub async fn read_page(engine: App<'_>, of: TextOf, page: usize, highlights: Vec<Span>) -> Result<PageImage> {
    engine.original_page(&of, page, &highlights).await
}

#[tauri::command]
pub async fn open_original(engine: App<'_>, of: TextOf) -> Result<()> {
    open_outside(engine.openable_original(&of)?.as_os_str())
}

#[tauri::command]
pub async fn save_ocr(engine: App<'_>, on: bool) -> Result<SettingsView> {
    engine.save_ocr(on)?;
    Ok(engine.settings_view().await)
}

#[tauri::command]
pub async fn setup_embedder(window: WebviewWindow, engine: App<'_>) -> Result<LibraryView> {
    engine.setup_embedder(&reporter(window, Part::Embedder)).await?;
    engine.library_view().await
}

#[tauri::command]
pub async fn remove_embedder(engine: App<'_>) -> Result<LibraryView> {
    engine.remove_embedder().await?;
    engine.library_view().await
}
