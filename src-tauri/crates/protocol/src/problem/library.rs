//! What can go wrong with the library.

problems! {
    LibraryProblem {
        Empty = "library_empty",
        NotInLibrary { path: String } = "not_in_library",
        NoSuchDocument { id: String } = "no_such_document",
        NoSuchProject { name: String } = "no_such_project",
        InOtherProject { name: String } = "in_other_project",
        ProjectExists { name: String } = "project_exists",
        ProjectNameUnfit { limit: usize } = "project_name_unfit",
        NoReferences { name: String } = "no_references",
        EntryUnread { line: usize, opening: String } = "entry_unread",
        EntryFileMissing { title: String, path: String } = "entry_file_missing",
        RecordNeedsTitle = "record_needs_title",
        DoiUnknown { doi: String } = "doi_unknown",
        NoOpenPdf { url: String } = "no_open_pdf",
        SourceNotSaved = "source_not_saved",
    }
}
