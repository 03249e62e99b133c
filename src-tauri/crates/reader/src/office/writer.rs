//! Lays out a document's text as the HTML reader does, and notes where its places begin.

use std::collections::BTreeSet;

use footnote_protocol::{Outline, Place, one_line};
use url::Url;

use crate::Document;

#[derive(Default)]
pub(super) struct Writer {
    pub title: String,
    text: String,
    outline: Outline,
    links: BTreeSet<String>,
    /// It begins with the next text, so an empty slide has no place.
    due: Option<Place>,
    is_in_group: bool,
}

impl Writer {
    pub fn begin(&mut self, place: Place) {
        self.due = Some(place);
        self.end_group();
    }

    pub fn paragraph(&mut self, text: &str) {
        self.write(text.trim(), false);
    }

    /// An item of a list or a row of a table.
    pub fn line(&mut self, text: &str) {
        self.write(text.trim_end(), true);
    }

    pub fn row(&mut self, cells: &[String]) {
        if let Some(last) = cells.iter().rposition(|cell| !cell.trim().is_empty()) {
            self.line(cells[..=last].iter().map(|cell| one_line(cell)).collect::<Vec<_>>().join(" | ").trim());
        }
    }

    pub fn end_group(&mut self) {
        self.is_in_group = false;
    }

    /// Notes an address, and returns it if it is on the web.
    pub fn link(&mut self, address: &str) -> Option<Url> {
        let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        self.links.insert(url[..url::Position::AfterQuery].into());
        Some(url)
    }

    /// A chapter that was read by itself.
    pub fn append(&mut self, chapter: Document) {
        self.write(&chapter.text, false);
        let start = self.text.len() - chapter.text.len();
        self.outline.0.extend(chapter.outline.0.into_iter().map(|(at, place)| (start + at, place)));
    }

    pub fn finish(self) -> Document {
        let Self { title, text, outline, links, .. } = self;
        Document { title, text, outline, links: links.into_iter().collect(), ..Document::default() }
    }

    fn write(&mut self, text: &str, is_in_group: bool) {
        if text.is_empty() {
            return;
        } else if !self.text.is_empty() {
            self.text += if is_in_group && self.is_in_group { "\n" } else { "\n\n" };
        }
        self.outline.0.extend(self.due.take().map(|place| (self.text.len(), place)));
        self.text += text;
        self.is_in_group = is_in_group;
    }
}
