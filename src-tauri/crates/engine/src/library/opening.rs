//! Opens the library's index when it is first needed, and begins a new one if it proves damaged.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use footnote_library::Library;
use footnote_protocol::{Problem, Result};
use footnote_store::Presence;

use crate::{Engine, blocking, locked};

const OPENING: &str = "_library";
const PRESENCE: &str = "_library-open";

pub struct OpenLibrary {
    library: Library,
    _presence: Presence,
}

impl Deref for OpenLibrary {
    type Target = Library;

    fn deref(&self) -> &Library {
        &self.library
    }
}

impl Engine {
    pub(super) fn library_file(&self) -> PathBuf {
        self.home.path().join("library.db")
    }

    pub(crate) fn library(&self) -> Result<Arc<OpenLibrary>> {
        let mut opened = locked(&self.shelf.opened);
        let open = || {
            Ok(OpenLibrary { library: Library::open(&self.library_file())?, _presence: self.home.attend(PRESENCE)? })
        };
        let library = match opened.take() {
            Some(library) => library,
            None => Arc::new(self.home.exclusively(OPENING, open)?),
        };
        Ok(opened.insert(library).clone())
    }

    /// Work that meets damage fails all the same, so that the user hears of it.
    pub(crate) async fn in_library<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Library) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let engine = self.clone();
        blocking(move || match engine.library().and_then(|library| work(&library)) {
            Err(damage @ Problem::DatabaseDamaged { .. }) => Err(engine.begin_library_anew()?.unwrap_or(damage)),
            worked => worked,
        })
        .await
    }

    /// Returns what to tell the user, unless the index is in use elsewhere or is sound by now.
    fn begin_library_anew(&self) -> Result<Option<Problem>> {
        let (mut opened, file) = (locked(&self.shelf.opened), self.library_file());
        *opened = None;
        self.home.exclusively(OPENING, || {
            if self.home.is_attended(PRESENCE) {
                return Ok(None);
            }
            let Some(damaged) = self.home.set_aside_if_damaged(&file)? else { return Ok(None) };
            let news = Problem::DatabaseSetAside { path: damaged.display().to_string() };
            self.shelf.set_aside.get_or_init(|| news.clone());
            Library::open(&file)?.carry_over(&damaged)?;
            self.refresh_library(false);
            Ok(Some(news))
        })
    }
}
