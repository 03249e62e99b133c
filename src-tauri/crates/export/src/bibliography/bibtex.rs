//! BibTeX in UTF-8, with the fields that biblatex and reference managers add to it.

use std::collections::HashSet;

use super::{Author, Work, works};
use crate::paper::Paper;
use crate::text::percent_encoded;

pub fn bibtex(paper: &Paper) -> String {
    let mut keys = HashSet::new();
    works(paper).iter().map(|work| entry(work, &key(work, &mut keys))).collect::<Vec<_>>().join("\n")
}

/// All are `@misc`: every style knows it, and an `@article` would need the journal, which is not recorded.
fn entry(work: &Work, key: &str) -> String {
    let authors = work.authors.iter().map(|author| match author {
        Author::Person { family, given } => format!("{}, {}", escape(family), escape(given)),
        Author::Whole(name) => format!("{{{}}}", escape(name)),
    });
    let fields = [
        ("author", authors.reduce(|all, next| format!("{all} and {next}"))),
        // The inner braces keep its capitals.
        ("title", Some(format!("{{{}}}", escape(&work.title)))),
        ("year", work.year.map(|year| year.to_string())),
        ("date", work.date.map(|date| date.to_string())),
        ("doi", work.doi.as_ref().map(|doi| percent_encoded(doi, |c| "{}\\".contains(c)))),
        ("url", work.address.clone()),
        ("urldate", work.address.as_ref().map(|_| work.accessed.to_string())),
        ("annote", (!work.doubts.is_empty()).then(|| escape(&work.doubts.join(" ")))),
    ];
    let lines = fields.into_iter().filter_map(|(name, value)| Some(format!("  {name} = {{{}}},\n", value?)));
    format!("@misc{{{key},\n{}}}\n", lines.collect::<String>())
}

/// Such as `thorne2021tide`. Keys are ASCII, so a Chinese work is known by its number.
fn key(work: &Work, taken: &mut HashSet<String>) -> String {
    let letters =
        |word: &str| word.chars().filter(char::is_ascii_alphabetic).take(20).collect::<String>().to_lowercase();
    let name = work.authors.first().map(|(Author::Person { family: name, .. } | Author::Whole(name))| letters(name));
    let word = work.title.split(|c: char| !c.is_alphabetic()).map(letters).find(|word| word.len() > 3);
    let year = work.year.map(|year| year.to_string()).unwrap_or_default();
    let stem = match (name.filter(|name| !name.is_empty()), word) {
        (Some(name), word) => format!("{name}{year}{}", word.unwrap_or_default()),
        (None, Some(word)) => format!("{word}{year}"),
        (None, None) => format!("source-{}", work.id),
    };
    if taken.insert(stem.clone()) { stem } else { format!("{stem}:{}", work.id) }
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
    text.chars().map(spell).collect()
}
