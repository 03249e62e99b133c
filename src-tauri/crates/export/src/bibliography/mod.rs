//! The cited sources, for a reference manager.

mod bibtex;
mod ris;

use footnote_protocol::{SourceId, SourceKind};
use jiff::civil::Date;

pub use self::bibtex::bibtex;
pub use self::ris::ris;
use crate::layout::parts;
use crate::marks::Mark;
use crate::paper::Paper;
use crate::references::{Cited, cited};
use crate::text::{abridged, one_line};

const SENTENCE_CHARS: usize = 300;

/// Every text in it is on one line.
struct Work {
    id: SourceId,
    kind: Kind,
    title: String,
    authors: Vec<Author>,
    year: Option<i16>,
    /// If the page gave the whole of it.
    date: Option<Date>,
    doi: Option<String>,
    address: Option<String>,
    accessed: Date,
    /// The marked sentences that cite it.
    doubts: Vec<String>,
}

#[derive(Clone, Copy)]
enum Kind {
    Page,
    Document,
    Data,
}

enum Author {
    Person {
        family: String,
        given: String,
    },
    /// An organisation, or a Chinese name, which is never turned about.
    Whole(String),
}

/// Computations and the session's own tables are nothing that a reader could look up.
fn works(paper: &Paper) -> Vec<Work> {
    let parts = parts(paper);
    cited(paper, &parts).values().filter_map(|cited| work(paper, cited)).collect()
}

fn work(paper: &Paper, cited: &Cited<'_>) -> Option<Work> {
    let source = &cited.reference.source;
    let kind = match source.kind {
        SourceKind::Page | SourceKind::Snippet => Kind::Page,
        SourceKind::Picture if source.url.is_some() => Kind::Page,
        SourceKind::Document | SourceKind::Picture => Kind::Document,
        SourceKind::Table if cited.address.is_some() => Kind::Data,
        SourceKind::Table | SourceKind::Computation => return None,
    };
    let published = source.published.as_deref().unwrap_or_default();
    let numbers = published.split(|c: char| !c.is_ascii_digit());
    let in_address = || cited.address.as_deref()?.split_once("://doi.org/").map(|(_, doi)| doi);
    let doubts = cited.sentences.iter().filter_map(|check| {
        Some(format!("“{}” {}", abridged(&check.text, SENTENCE_CHARS), Mark::of(check, paper.language)?.words))
    });
    Some(Work {
        id: source.id,
        kind,
        title: one_line(&source.title),
        authors: authors(&one_line(source.author.as_deref().unwrap_or_default())),
        year: numbers.filter(|number| number.len() == 4).find_map(|year| year.parse().ok()),
        date: published.get(..10).and_then(|date| date.parse().ok()),
        doi: source.doi.as_deref().or_else(in_address).map(one_line),
        address: cited.address.clone(),
        accessed: cited.reference.retrieved,
        doubts: doubts.collect(),
    })
}

fn authors(byline: &str) -> Vec<Author> {
    // The "and" of "Food and Agriculture Organization" parts no two authors.
    let apart = |part: &str| {
        let split = part.replace(" & ", ";").replace(" and ", ";");
        let is_one_body = names_a_body(part) && split.split(';').any(|piece| !piece.trim().contains(' '));
        if is_one_body { part.into() } else { split }
    };
    let byline = byline.split(';').map(apart).collect::<Vec<String>>().join(";");
    let names = byline.split([';', '；', '、', '，']).flat_map(|part| {
        // "Thorne, Agnes" is one person; "Agnes Thorne, Li Wei" and "张伟, 李娜" are two.
        let pieces: Vec<&str> = part.split(',').map(str::trim).filter(|piece| !piece.is_empty()).collect();
        let is_whole_name = |piece: &&str| piece.contains(' ') || piece.contains(footnote_evidence::is_han);
        match pieces[..] {
            [family, given] if !pieces.iter().all(is_whole_name) => {
                vec![Author::Person { family: family.into(), given: given.into() }]
            }
            _ => pieces.into_iter().map(author).collect(),
        }
    });
    names.collect()
}

fn names_a_body(name: &str) -> bool {
    const BODIES: &str = "agency association bank bureau center centers centre commission committee council department \
        editors foundation group inc institute ltd ministry news office organisation organization press service \
        society staff team the trust university";
    name.split(' ').any(|word| BODIES.split(' ').any(|body| body.eq_ignore_ascii_case(word.trim_end_matches('.'))))
}

fn author(name: &str) -> Author {
    let words: Vec<&str> = name.split(' ').collect();
    let is_person =
        words.len() <= 3 && words.iter().all(|word| word.starts_with(char::is_uppercase)) && !names_a_body(name);
    match name.rsplit_once(' ').filter(|_| is_person) {
        Some((given, family)) => Author::Person { family: family.into(), given: given.into() },
        None => Author::Whole(name.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_and_within_the_name_of_a_body_parts_no_authors() {
        let bylines = ["Food and Agriculture Organization", "Agnes Thorne and the World Bank", "Thorne and Li"];
        assert_eq!(bylines.map(|byline| authors(byline).len()), [1, 2, 2]);
    }
}
