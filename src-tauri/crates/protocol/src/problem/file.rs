//! What can go wrong with files and the workspace.

problems! {
    FileProblem {
        Missing { path: String } = "file_missing",
        IsFolder { path: String } = "file_is_folder",
        Unreadable { path: String, detail: String } = "file_unreadable",
        Unwritable { path: String, detail: String } = "file_unwritable",
        Exists { path: String } = "file_exists",
        NoOpener { target: String, detail: String } = "no_opener",
        TooLarge { name: String, megabytes: usize } = "too_large",
        OriginalGone { name: String } = "original_gone",
        OutsideWorkspace { path: String } = "outside_workspace",
        NotInWorkspace { path: String, files: String } = "not_in_workspace",
        ReadOnly { path: String } = "file_read_only",
        NotOpened { path: String } = "file_not_opened",
    }
}
