//! RIS, PubMed's own format and EndNote's tagged format, which have a tag at the start of each line.

use std::sync::LazyLock;

use biblib::{Citation, CitationParser, EnwParser, PubMedParser, RisParser};
use footnote_protocol::{Name, Work, WorkKind};
use regex::Regex;

use super::{ENTRY_BYTES, Entry, Reference, cut, kind_named, pattern};

struct Format {
    opening: Regex,
    parse: fn(&str) -> Option<Vec<Citation>>,
    /// Each finds the lines of authors. The first that finds any is taken.
    authors: Vec<Regex>,
}

pub(super) fn read(text: &str) -> Option<Vec<Entry>> {
    static FORMATS: LazyLock<[Format; 3]> = LazyLock::new(|| {
        let format = |opening: &str, parse, tags: &[&str]| Format {
            opening: pattern(&format!("(?m)^ *{opening}")),
            parse,
            authors: tags.iter().map(|tag| pattern(&format!("(?m)^({tag})(?: *-)? +(.+(?:\n {{6}}.+)*)"))).collect(),
        };
        [
            format("TY +-", |entry| RisParser::new().parse(&evenly_spaced(entry)).ok(), &["AU|A1", "A2|ED"]),
            format("PMID- ", |entry| PubMedParser::new().parse(entry).ok(), &["FAU|CN", "AU"]),
            format("%0 ", |entry| EnwParser::new().parse(entry.trim_start()).ok(), &["%A", "%E"]),
        ]
    });
    let found = FORMATS.iter().filter_map(|format| Some((format.opening.find(text)?.start(), format)));
    let (_, format) = found.min_by_key(|(start, _)| *start)?;
    let starts = format.opening.find_iter(text).map(|found| found.start()).collect();
    let entry = |(start, entry): (usize, &str)| {
        let citation = (entry.len() <= ENTRY_BYTES)
            .then(|| (format.parse)(entry))
            .flatten()
            .and_then(|all| all.into_iter().next());
        Entry { start, reference: citation.map(|citation| reference(citation, authors(entry, format))) }
    };
    Some(cut(text, starts).map(entry).collect())
}

/// Some programs put one space after a tag, where RIS has two.
fn evenly_spaced(entry: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^ *([A-Z][A-Z0-9]) +-(?: +|$)"));
    TAG.replace_all(entry, "$1  - ").into()
}

/// The parser would take an organisation apart as if it were a person.
fn authors(entry: &str, format: &Format) -> Vec<Name> {
    let Some(lines) = format.authors.iter().find(|lines| lines.is_match(entry)) else { return Vec::new() };
    let names =
        lines.captures_iter(entry).flat_map(|line| match footnote_protocol::one_line(&line[2]).replace(" %A ", ";") {
            // A comma at the end is how these formats mark an organisation.
            name if &line[1] == "CN" || name.find(',') == Some(name.len().saturating_sub(1)) => {
                vec![Name::whole(name.trim_end_matches(','))]
            }
            names if names.contains([';', '；', '，', '、']) => Name::all_in(&names),
            name => vec![Name::read(&name)],
        });
    names.collect()
}

fn reference(citation: Citation, authors: Vec<Name>) -> Reference {
    let Citation { citation_type: types, title, journal, journal_abbr, date, urls, .. } = citation;
    let (addresses, files): (Vec<_>, Vec<_>) = urls.into_iter().partition(|url| url.starts_with("http"));
    let date = date.map(|date| [Some(date.year), date.month.map(Into::into), date.day.map(Into::into)]);
    let date: Vec<String> = date.into_iter().flatten().map_while(|part| Some(part?.to_string())).collect();
    let work = Work {
        // PubMed lists such types as "Case Reports", and all are in journals.
        kind: match types.iter().any(|name| name == "Journal Article") {
            true => WorkKind::Article,
            false => kind_named(types.first().map_or("", String::as_str)),
        },
        title,
        authors,
        date: Work::date_in(&date.join("-")),
        container: journal.or(journal_abbr).unwrap_or_default(),
        volume: citation.volume.unwrap_or_default(),
        issue: citation.issue.unwrap_or_default(),
        pages: citation.pages.unwrap_or_default(),
        publisher: citation.publisher.unwrap_or_default(),
        doi: citation.doi.unwrap_or_default(),
        url: addresses.first().and_then(|url| url.split_whitespace().next()).unwrap_or_default().into(),
        open_pdf: String::new(),
        is_retracted: types.iter().any(|name| name == "Retracted Publication"),
    };
    let files = files.iter().flat_map(|paths| paths.lines()).map(Into::into).collect();
    Reference { work, summary: citation.abstract_text.unwrap_or_default(), files }
}
