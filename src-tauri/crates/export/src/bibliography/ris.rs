//! RIS in UTF-8.

use footnote_protocol::{WorkKind, one_line};

use super::{Record, records};
use crate::paper::Paper;

pub fn ris(paper: &Paper) -> String {
    records(paper).iter().map(entry).collect::<Vec<_>>().join("\r\n")
}

fn entry(Record { work, accessed, notes, .. }: &Record) -> String {
    let kind = match work.kind {
        WorkKind::Article => "JOUR",
        WorkKind::Preprint => "UNPB",
        WorkKind::ConferencePaper => "CPAPER",
        WorkKind::Book => "BOOK",
        WorkKind::Chapter => "CHAP",
        WorkKind::Thesis => "THES",
        WorkKind::Report => "RPRT",
        WorkKind::News => "NEWS",
        WorkKind::WebPage => "ELEC",
        WorkKind::Dataset => "DATA",
        WorkKind::Other => "GEN",
    };
    let authors = work.authors.iter().map(|author| ("AU", author.to_string()));
    let (first_page, last_page) = work.pages.split_once('-').unwrap_or((&work.pages, ""));
    let details = [
        ("TI", work.title.clone()),
        ("T2", work.container.clone()),
        ("VL", work.volume.clone()),
        ("IS", work.issue.clone()),
        ("SP", first_page.into()),
        ("EP", last_page.into()),
        ("PB", work.publisher.clone()),
        ("PY", work.year().map(|year| year.to_string()).unwrap_or_default()),
        ("DA", if work.date_parts().len() > 1 { work.date.replace('-', "/") } else { String::new() }),
        ("DO", work.doi.clone()),
        ("UR", work.url.clone()),
        ("Y2", accessed.strftime("%Y/%m/%d").to_string()),
    ];
    let notes = notes.iter().map(|note| ("N1", note.clone()));
    let fields = [("TY", kind.into())].into_iter().chain(authors).chain(details).chain(notes);
    let lines =
        fields.filter(|(_, value)| !value.is_empty()).map(|(tag, value)| format!("{tag}  - {}\r\n", one_line(&value)));
    lines.collect::<String>() + "ER  - \r\n"
}
