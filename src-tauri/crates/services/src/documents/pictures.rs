//! Makes sources of pictures, of a PDF's pages and of a document's figures.

use std::path::Path;

use footnote_protocol::{Place, Result};
use footnote_reader::Seen;
use footnote_store::NewSnapshot;
use serde_json::json;

use super::files::{Documents, load, name_of};
use super::isolated::{self, Task};

pub struct Look<'a> {
    pub bytes: &'a [u8],
    pub name: &'a str,
    /// This picks a page of a PDF, or a picture of another document. The first is 1.
    pub number: usize,
}

pub struct Looked {
    pub snapshot: NewSnapshot,
    /// How many pages or pictures the file has.
    pub count: usize,
}

impl Documents {
    pub async fn look(&self, Look { bytes, name, number }: Look<'_>) -> Result<Looked> {
        let task = Task::Look { number, ocr: self.ocr(1) };
        let Seen { bytes: picture, text, count, slide } = isolated::run(&self.own, bytes, name, task).await?;
        let language = self.config.language();
        let mut title = vec![name.to_owned()];
        if footnote_reader::is_pdf(bytes) {
            title.extend(language.spot(Some(number), None));
        } else if footnote_reader::is_archive(bytes) {
            title.push(language.say("picture-number", &json!({ "number": number })));
            title.extend(language.spot(None, slide.map(|number| Place::Slide { number }).as_ref()));
        }
        let mut snapshot = NewSnapshot::of_picture(title.join(", "), picture, text);
        // A picture that stands in two places is two sources, so that each citation names its own.
        if title.len() > 1 {
            snapshot.identities.iter_mut().for_each(|identity| *identity += &snapshot.title);
        }
        Ok(Looked { snapshot, count })
    }

    pub async fn look_at_file(&self, path: &Path, number: usize) -> Result<Looked> {
        self.look(Look { bytes: &load(path).await?, name: &name_of(path), number }).await
    }
}

pub fn is_picture_name(name: &str) -> bool {
    footnote_reader::is_picture(&[], name)
}
