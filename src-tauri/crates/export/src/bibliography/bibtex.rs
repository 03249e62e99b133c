//! BibTeX in UTF-8, with the fields that biblatex and reference managers add to it.

use std::collections::HashSet;

use footnote_protocol::{Name, WorkKind, one_line};

use super::{Record, records};
use crate::paper::Paper;
use crate::text::percent_encoded;

pub fn bibtex(paper: &Paper) -> String {
    let mut keys = HashSet::new();
    records(paper).iter().map(|record| entry(record, &key(record, &mut keys))).collect::<Vec<_>>().join("\n")
}

fn entry(Record { work, accessed, notes, .. }: &Record, key: &str) -> String {
    // Each type has its own names for what the work is part of, and for who issued it. Plain BibTeX has no `@online`.
    let (kind, container, publisher) = match work.kind {
        WorkKind::Article | WorkKind::News if !work.container.is_empty() => ("article", "journal", "publisher"),
        WorkKind::ConferencePaper => ("inproceedings", "booktitle", "publisher"),
        WorkKind::Chapter => ("incollection", "booktitle", "publisher"),
        WorkKind::Book => ("book", "series", "publisher"),
        WorkKind::Thesis => ("phdthesis", "series", "school"),
        WorkKind::Report => ("techreport", "series", "institution"),
        _ => ("misc", "howpublished", "publisher"),
    };
    let authors = work.authors.iter().map(|Name { family, given }| match given.as_str() {
        "" => format!("{{{}}}", escape(family)),
        given => format!("{}, {}", escape(family), escape(given)),
    });
    let fields = [
        ("author", authors.collect::<Vec<_>>().join(" and ")),
        // The inner braces keep its capitals.
        ("title", format!("{{{}}}", escape(&work.title))),
        (container, escape(&work.container)),
        ("volume", escape(&work.volume)),
        ("number", escape(&work.issue)),
        ("pages", escape(&work.pages.replace('-', "--"))),
        (publisher, escape(&work.publisher)),
        ("year", work.year().map(|year| year.to_string()).unwrap_or_default()),
        ("date", if work.date_parts().len() > 1 { escape(&work.date) } else { String::new() }),
        ("doi", percent_encoded(&one_line(&work.doi), |c| "{}\\".contains(c))),
        ("url", work.url.clone()),
        ("urldate", if work.url.is_empty() { String::new() } else { accessed.to_string() }),
        ("annote", escape(&notes.join(" "))),
    ];
    let lines = fields
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| format!("  {name} = {{{value}}},\n"));
    format!("@{kind}{{{key},\n{}}}\n", lines.collect::<String>())
}

/// Such as `thorne2021tide`. Keys are ASCII, so a Chinese work is known by its number.
fn key(Record { id, work, .. }: &Record, taken: &mut HashSet<String>) -> String {
    let letters =
        |word: &str| word.chars().filter(char::is_ascii_alphabetic).take(20).collect::<String>().to_lowercase();
    let name = work.authors.first().map(|author| letters(&author.family));
    let word = work.title.split(|c: char| !c.is_alphabetic()).map(letters).find(|word| word.len() > 3);
    let year = work.year().map(|year| year.to_string()).unwrap_or_default();
    let stem = match (name.filter(|name| !name.is_empty()), word) {
        (Some(name), word) => format!("{name}{year}{}", word.unwrap_or_default()),
        (None, Some(word)) => format!("{word}{year}"),
        (None, None) => format!("source-{id}"),
    };
    if taken.insert(stem.clone()) { stem } else { format!("{stem}:{id}") }
}

/// BibTeX counts braces even after a backslash, so they are spelt as commands.
fn escape(text: &str) -> String {
    let spell = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' => format!("\\{c}"),
        '{' => r"\textbraceleft{}".into(),
        '}' => r"\textbraceright{}".into(),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        // Few of TeX's fonts have it.
        '✗' => r"$\times$".into(),
        _ => c.into(),
    };
    one_line(text).chars().map(spell).collect()
}
