//! The session's sources that are pictures, as a request carries them.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use footnote_models::Picture;
use footnote_protocol::{Result, SourceId};
use footnote_record::Recorder;
use footnote_store::picture_type;

pub struct Pictures<'a> {
    recorder: &'a Recorder,
    /// This is the stored picture's id for each source that is one.
    ids: HashMap<SourceId, String>,
}

impl<'a> Pictures<'a> {
    pub fn of(recorder: &'a Recorder) -> Result<Self> {
        let sources = recorder.history.sources(&recorder.session)?.into_iter();
        Ok(Self { recorder, ids: sources.filter_map(|source| Some((source.id, source.picture?))).collect() })
    }

    pub fn has(&self, source: SourceId) -> bool {
        self.ids.contains_key(&source)
    }

    /// Returns None for a picture that an imported session lacks, or has in a format that no model takes.
    pub fn load(&self, source: SourceId) -> Option<Picture> {
        let bytes = self.recorder.history.picture(&self.recorder.session, self.ids.get(&source)?).ok()?;
        let media_type = picture_type(&bytes).filter(|kind| matches!(*kind, "image/png" | "image/jpeg"))?;
        Some(Picture {
            label: format!("This picture is source [{source}]."),
            media_type,
            base64: BASE64_STANDARD.encode(bytes),
        })
    }
}
