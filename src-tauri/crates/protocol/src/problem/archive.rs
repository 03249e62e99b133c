//! What can go wrong with exports and imports.

problems! {
    ArchiveProblem {
        Invalid { path: String, detail: String } = "archive_invalid",
        StyleUnknown { name: String, known: String } = "style_unknown",
        StyleInvalid { path: String, detail: String } = "style_invalid",
        Newer { path: String } = "archive_newer",
        SnapshotAltered { source: u32, title: String } = "snapshot_altered",
    }
}
