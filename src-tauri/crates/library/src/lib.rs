//! The index of the user's own documents.
