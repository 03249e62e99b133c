//! The system's dialogs for choosing files. Each gives nothing if the user cancels.

use std::path::PathBuf;

use tauri::{Manager, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};
use tokio::sync::oneshot;

pub async fn pick_files(window: &WebviewWindow) -> Vec<PathBuf> {
    let paths = chosen(window, |dialog, reply| dialog.pick_files(reply)).await;
    paths.into_iter().flatten().filter_map(path).collect()
}

pub async fn pick_folder(window: &WebviewWindow) -> Option<PathBuf> {
    chosen(window, |dialog, reply| dialog.pick_folder(reply)).await.and_then(path)
}

pub async fn choose_file(window: &WebviewWindow, endings: &[&str]) -> Option<PathBuf> {
    chosen(window, |dialog, reply| dialog.add_filter(endings.join(", ").to_uppercase(), endings).pick_file(reply))
        .await
        .and_then(path)
}

/// The dialog itself asks before replacing a file.
pub async fn choose_target(window: &WebviewWindow, name: &str) -> Option<PathBuf> {
    let folder = window.path().document_dir().or_else(|_| window.path().home_dir()).unwrap_or_default();
    chosen(window, |dialog, reply| dialog.set_directory(folder).set_file_name(name).save_file(reply))
        .await
        .and_then(path)
}

type Reply<T> = Box<dyn FnOnce(Option<T>) + Send>;

async fn chosen<T: Send + 'static>(
    window: &WebviewWindow,
    show: impl FnOnce(FileDialogBuilder<Wry>, Reply<T>),
) -> Option<T> {
    let (sender, choice) = oneshot::channel();
    show(window.dialog().file().set_parent(window), Box::new(|choice| drop(sender.send(choice))));
    choice.await.ok()?
}

fn path(chosen: FilePath) -> Option<PathBuf> {
    chosen.into_path().ok()
}
