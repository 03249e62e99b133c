//! What can go wrong with the library.

problems! {
    LibraryProblem {
        Empty = "library_empty",
        NotInLibrary { path: String } = "not_in_library",
        NoSuchDocument { id: String } = "no_such_document",
    }
}
