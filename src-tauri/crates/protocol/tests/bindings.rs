//! Keeps `ui/src/bindings` equal to what ts-rs generates.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use footnote_protocol::doctor::Finding;
use footnote_protocol::history::{ActivityView, FoundSession, Storage, UnsentQuestion};
use footnote_protocol::library::{DocumentView, LibraryHit, LibraryView, Listed, Listing, PageImage, TextOf};
use footnote_protocol::mcp::{McpForm, McpServer, McpState};
use footnote_protocol::parts::{LocalModels, ModelChoice, PythonView, SearxngView, SetupEvent};
use footnote_protocol::research::Steer;
use footnote_protocol::table::{Reading, RowRange, Table, TableFormat};
use footnote_protocol::window::{
    Ask, DatabaseForm, ExportFormat, FoundServer, MenuCommand, ModelForm, SearchForm, SettingsView, SnapshotView,
    WebForm, WorkspaceFile,
};
use footnote_protocol::{Event, Session, SessionSummary};
use ts_rs::{Config, TS};

fn generate(folder: &Path) {
    let config = Config::new().with_large_int("number").with_out_dir(folder);
    let roots = [
        ActivityView::export_all,
        Ask::export_all,
        DatabaseForm::export_all,
        DocumentView::export_all,
        Event::export_all,
        ExportFormat::export_all,
        Finding::export_all,
        FoundServer::export_all,
        FoundSession::export_all,
        LibraryHit::export_all,
        LibraryView::export_all,
        Listed::export_all,
        Listing::export_all,
        LocalModels::export_all,
        McpForm::export_all,
        McpServer::export_all,
        McpState::export_all,
        MenuCommand::export_all,
        ModelChoice::export_all,
        ModelForm::export_all,
        PageImage::export_all,
        PythonView::export_all,
        Reading::export_all,
        RowRange::export_all,
        SearchForm::export_all,
        SearxngView::export_all,
        Session::export_all,
        SessionSummary::export_all,
        SettingsView::export_all,
        SetupEvent::export_all,
        SnapshotView::export_all,
        Steer::export_all,
        Storage::export_all,
        Table::export_all,
        TableFormat::export_all,
        TextOf::export_all,
        UnsentQuestion::export_all,
        WebForm::export_all,
        WorkspaceFile::export_all,
    ];
    for export in roots {
        export(&config).unwrap();
    }
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    entries.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())).collect()
}

#[test]
fn the_typescript_types_are_fresh() {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../ui/src/bindings");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        let _ = fs::remove_dir_all(&committed);
        generate(&committed);
        return;
    }
    let fresh = tempfile::tempdir().unwrap();
    generate(fresh.path());
    let (fresh, committed) = (files(fresh.path()), files(&committed));
    for name in fresh.keys().chain(committed.keys()) {
        let fix = "UPDATE_BINDINGS=1 cargo test --test bindings";
        assert_eq!(committed.get(name), fresh.get(name), "{name} is stale; run `{fix}`");
    }
}
