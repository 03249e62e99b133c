//! What can go wrong with exports and imports.

problems! {
    ArchiveProblem {
        Invalid { path: String, detail: String } = "archive_invalid",
        Newer { path: String } = "archive_newer",
        SnapshotAltered { source: u32, title: String } = "snapshot_altered",
    }
}
