//! Title, authors, date and DOI from Dublin Core, which Office, OpenDocument and EPUB all use.

use super::xml::Element;
use crate::date::calendar_date;
use crate::{Document, details};

/// The properties go before whatever the text itself suggested.
pub(super) fn describe(document: Document, properties: &Element) -> Document {
    let values = |name| properties.all(name).into_iter().map(|element| element.text.trim());
    let authors: Vec<_> = values("creator").filter_map(details::author).collect();
    let day_or_year = |date: &str| {
        let year = date.get(..4).filter(|year| year.parse().is_ok_and(|year: u16| year > 1000 && year != 1970));
        calendar_date(date).or(year.map(Into::into))
    };
    Document {
        title: values("title").find_map(details::title).unwrap_or(document.title),
        author: (!authors.is_empty()).then(|| authors.join("; ")),
        published: ["created", "creation-date", "date"].into_iter().flat_map(values).find_map(day_or_year),
        doi: values("identifier").find_map(details::doi),
        ..document
    }
}
