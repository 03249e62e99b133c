//! A session as a document to hand on.
