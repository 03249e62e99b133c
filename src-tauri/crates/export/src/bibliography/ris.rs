//! RIS in UTF-8.

use jiff::civil::Date;

use super::{Author, Kind, Work, works};
use crate::paper::Paper;

pub fn ris(paper: &Paper) -> String {
    works(paper).iter().map(record).collect::<Vec<_>>().join("\r\n")
}

fn record(work: &Work) -> String {
    let kind = match work.kind {
        Kind::Page => "ELEC",
        Kind::Document => "GEN",
        Kind::Data => "DATA",
    };
    let authors = work.authors.iter().map(|author| match author {
        Author::Person { family, given } => ("AU", Some(format!("{family}, {given}"))),
        Author::Whole(name) => ("AU", Some(name.clone())),
    });
    let day = |date: Date| date.strftime("%Y/%m/%d").to_string();
    let details = [
        ("TI", Some(work.title.clone())),
        ("PY", work.year.map(|year| year.to_string())),
        ("DA", work.date.map(day)),
        ("DO", work.doi.clone()),
        ("UR", work.address.clone()),
        ("Y2", Some(day(work.accessed))),
    ];
    let notes = work.doubts.iter().map(|doubt| ("N1", Some(doubt.clone())));
    let fields = [("TY", Some(kind.into()))].into_iter().chain(authors).chain(details).chain(notes);
    fields.filter_map(|(tag, value)| Some(format!("{tag}  - {}\r\n", value?))).collect::<String>() + "ER  - \r\n"
}
