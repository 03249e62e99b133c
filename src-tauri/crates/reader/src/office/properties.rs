//! Title, authors, date and DOI from Dublin Core, which Office, OpenDocument and EPUB all use.

use super::xml::Element;
use crate::date::calendar_date;
use crate::{Document, details};

/// The properties go before whatever the text itself suggested.
pub(super) fn describe(document: Document, properties: &Element) -> Document {
    let values = |name| properties.all(name).into_iter().map(|element| element.text.trim());
    let authors: Vec<_> = values("creator").filter_map(details::author).collect();
    Document {
        title: values("title").find_map(details::title).unwrap_or(document.title),
        author: (!authors.is_empty()).then(|| authors.join("; ")),
        doi: values("identifier").find_map(details::doi),
        ..document
    }
}

/// Only an e-book has this. An Office file has the days when it was made and saved, which say nothing of its publication.
pub(super) fn published(metadata: &Element) -> Option<String> {
    let is_publication = |date: &&Element| date.attribute("event").is_none_or(|event| event.contains("publication"));
    let date = metadata.all("date").into_iter().find(is_publication)?.text.trim();
    let year = date.get(..4).filter(|year| year.parse().is_ok_and(|year: u16| year > 1000 && year != 1970));
    calendar_date(date).or(year.map(Into::into))
}
