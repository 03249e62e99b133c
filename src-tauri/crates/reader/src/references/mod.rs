//! Reads the files that reference managers and literature databases export.

mod bibtex;
mod csl;
mod tagged;

use std::sync::LazyLock;

use footnote_protocol::{LibraryProblem, Problem, Work, WorkKind, abridged, one_line};
use regex::Regex;

/// Real entries with thousands of authors stay well below this.
const ENTRY_BYTES: usize = 1 << 20;

#[derive(Debug, Default, PartialEq)]
pub struct Reference {
    pub work: Work,
    pub summary: String,
    /// The files that it points to, as the entry spells them.
    pub files: Vec<String>,
}

/// Returns None if the text is no list of references. An entry that cannot be read is a problem that names it.
pub fn read(text: &str) -> Option<Vec<Result<Reference, Problem>>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    let entries = csl::read(&text).or_else(|| tagged::read(&text)).or_else(|| bibtex::read(&text))?;
    let (mut line, mut counted) = (1, 0);
    let named = entries.into_iter().map(|Entry { start, reference }| {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let reference = reference.map(tidied).filter(|reference| !reference.work.title.is_empty());
        let opening = || abridged(&text[start..text.ceil_char_boundary(start + 300)], 60);
        reference.ok_or_else(|| LibraryProblem::EntryUnread { line, opening: opening() }.into())
    });
    Some(named.collect())
}

/// Whether the text opens as a list of references does, and does not merely hold one.
pub fn opens_as_list(text: &str) -> bool {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^\W*?(?:.{0,80}\r?\n){0,6}?\s*(?:TY +-|PMID- |%0 |@\w+\s*\{)"));
    OPENING.is_match(text)
}

struct Entry {
    /// Where in the text it begins.
    start: usize,
    reference: Option<Reference>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("valid")
}

/// Cuts `text` at each of the `starts`.
fn cut(text: &str, starts: Vec<usize>) -> impl Iterator<Item = (usize, &str)> {
    let ends: Vec<usize> = starts.iter().copied().skip(1).chain([text.len()]).collect();
    starts.into_iter().zip(ends).map(|(start, end)| (start, &text[start..end]))
}

fn tidied(mut reference: Reference) -> Reference {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?(?:jats:\w+|i|b|p|em|su[bp]|span|sc)(?: [^<>]*)?>"));
    let Reference { work, summary, .. } = &mut reference;
    for text in [&mut work.title, &mut work.container, &mut work.publisher, summary] {
        *text = one_line(&MARKUP.replace_all(text, "").replace("&amp;", "&"));
    }
    work.title = abridged(&work.title, 1000);
    work.doi = Work::bare_doi(&work.doi);
    work.pages = work.pages.replace("--", "-").replace('–', "-");
    work.authors.retain(|name| !["", "others", "et al", "et al.", "等"].contains(&name.family.as_str()));
    reference
}

/// Knows the names that RIS, EndNote, PubMed, BibTeX and CSL give to kinds of work.
fn kind_named(name: &str) -> WorkKind {
    const KINDS: [(&str, WorkKind); 10] = [
        ("chap section incollection inbook", WorkKind::Chapter),
        ("conf proceeding cpaper", WorkKind::ConferencePaper),
        ("thes dissertation", WorkKind::Thesis),
        ("report", WorkKind::Report),
        ("news magazine", WorkKind::News),
        ("preprint unpublished", WorkKind::Preprint),
        ("jour article", WorkKind::Article),
        ("book", WorkKind::Book),
        ("data", WorkKind::Dataset),
        ("web online electronic blog", WorkKind::WebPage),
    ];
    let name = name.to_lowercase();
    let found = KINDS.iter().find(|(words, _)| words.split(' ').any(|word| name.contains(word)));
    found.map_or(WorkKind::Other, |(_, kind)| *kind)
}
