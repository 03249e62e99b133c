//! A page as a published work, from the `citation_*` tags that Google Scholar reads and from JSON-LD.

use std::collections::HashMap;

use footnote_protocol::{Name, Work, WorkKind, abridged};
use serde_json::Value;

use crate::details;

const FIELD_CHARS: usize = 500;
const AUTHORS: usize = 200;
/// Each tag names what the work is part of, or who issued it, and so tells its kind.
const CONTAINER_TAGS: [(&str, WorkKind); 5] = [
    ("citation_conference_title", WorkKind::ConferencePaper),
    ("citation_inbook_title", WorkKind::Chapter),
    ("citation_book_title", WorkKind::Chapter),
    ("citation_journal_title", WorkKind::Article),
    ("prism.publicationname", WorkKind::Article),
];
const ISSUER_TAGS: [(&str, WorkKind); 2] = [
    ("citation_dissertation_institution", WorkKind::Thesis),
    ("citation_technical_report_institution", WorkKind::Report),
];

/// `tags` are by their names in lower case, and `linked` are the items of the page's JSON-LD.
pub(super) fn work_of(tags: &HashMap<String, Vec<String>>, linked: &[Value]) -> Option<Box<Work>> {
    let mut work = from_tags(tags);
    if let Some(other) = linked.iter().find_map(|item| from_linked_data(item, linked)) {
        work.fill_from(&other);
    }
    if matches!(work.kind, WorkKind::Other | WorkKind::WebPage | WorkKind::News) && work.container.is_empty() {
        work.container = first(tags, &["og:site_name"]);
    }
    (work != Work::default()).then(|| work.into())
}

fn first(tags: &HashMap<String, Vec<String>>, names: &[&str]) -> String {
    names.iter().find_map(|name| tags.get(*name)?.first()).map(|text| abridged(text, FIELD_CHARS)).unwrap_or_default()
}

fn from_tags(tags: &HashMap<String, Vec<String>>) -> Work {
    let tag = |names: &[&str]| first(tags, names);
    let find = |known: &[(&str, WorkKind)]| {
        known.iter().find(|(name, _)| tags.contains_key(*name)).map(|(name, kind)| (tag(&[name]), *kind))
    };
    let (container, issuer) = (find(&CONTAINER_TAGS), find(&ISSUER_TAGS));
    let is_on_arxiv = tags.contains_key("citation_arxiv_id");
    let kind = match container.as_ref().or(issuer.as_ref()) {
        Some((_, kind)) => *kind,
        None if is_on_arxiv => WorkKind::Preprint,
        None if tags.contains_key("citation_isbn") => WorkKind::Book,
        None => WorkKind::Other,
    };
    let publisher = if kind == WorkKind::Preprint { "arXiv".into() } else { tag(&["citation_publisher"]) };
    let authors = match tags.get("citation_author") {
        Some(names) => names.iter().take(AUTHORS).map(|name| Name::read(name)).collect(),
        None => Name::all_in(&tag(&["citation_authors"])),
    };
    Work {
        kind,
        title: tag(&["citation_title"]),
        authors,
        date: Work::date_in(&tag(&["citation_publication_date", "citation_date", "citation_year"])),
        container: container.map(|(name, _)| name).unwrap_or_default(),
        volume: tag(&["citation_volume", "prism.volume"]),
        issue: tag(&["citation_issue", "prism.number"]),
        pages: Work::page_range(
            &tag(&["citation_firstpage", "prism.startingpage"]),
            &tag(&["citation_lastpage", "prism.endingpage"]),
        ),
        publisher: issuer.map_or(publisher, |(name, _)| name),
        doi: details::doi(&tag(&["citation_doi", "prism.doi", "dc.identifier"])).unwrap_or_default(),
        open_pdf: tag(&["citation_pdf_url"]),
        ..Work::default()
    }
}

fn from_linked_data(item: &Value, linked: &[Value]) -> Option<Work> {
    let item = if kind_of(&item["mainEntity"]).is_some() { &item["mainEntity"] } else { item };
    let kind = kind_of(item)?;
    // An article is part of an issue, which is part of a volume, which is part of a journal.
    let chain: Vec<&Value> = std::iter::successors(Some(item), |part| part.get("isPartOf")).take(5).collect();
    let anywhere = |name: &str| chain.iter().map(|part| text(&part[name])).find(|text| !text.is_empty());
    let container = chain[1..].iter().rev().map(|whole| text(whole)).find(|name| !name.is_empty());
    let publisher = text(resolved(&item["publisher"], linked));
    let identifiers = ["identifier", "sameAs", "@id"].map(|name| item[name].to_string());
    Some(Work {
        kind,
        title: text(&item["headline"]),
        authors: list(&item["author"]).iter().flat_map(|one| names(resolved(one, linked))).take(AUTHORS).collect(),
        container: match kind {
            WorkKind::News | WorkKind::WebPage => publisher.clone(),
            _ => container.unwrap_or_default(),
        },
        volume: anywhere("volumeNumber").unwrap_or_default(),
        issue: anywhere("issueNumber").unwrap_or_default(),
        pages: Work::page_range(&text(&item["pageStart"]), &text(&item["pageEnd"])),
        publisher: if matches!(kind, WorkKind::News | WorkKind::WebPage) { String::new() } else { publisher },
        doi: identifiers.iter().find_map(|identifier| details::doi(identifier)).unwrap_or_default(),
        ..Work::default()
    })
}

fn kind_of(item: &Value) -> Option<WorkKind> {
    list(&item["@type"]).iter().find_map(|name| match name.as_str()? {
        name if name.ends_with("ScholarlyArticle") => Some(WorkKind::Article),
        name if name.ends_with("NewsArticle") => Some(WorkKind::News),
        "Article" | "BlogPosting" | "TechArticle" => Some(WorkKind::WebPage),
        "Report" => Some(WorkKind::Report),
        "Thesis" => Some(WorkKind::Thesis),
        "Dataset" => Some(WorkKind::Dataset),
        _ => None,
    })
}

/// An item may only point to another by its id.
fn resolved<'a>(value: &'a Value, linked: &'a [Value]) -> &'a Value {
    let id = value.get("@id").filter(|_| value.get("name").is_none());
    id.and_then(|id| linked.iter().find(|item| item["@id"] == *id)).unwrap_or(value)
}

/// One author's field may hold a whole byline.
fn names(author: &Value) -> Vec<Name> {
    let (family, whole) = (text(&author["familyName"]), text(author));
    let is_body = author["@type"].as_str().is_some_and(|kind| kind.ends_with("Organization"));
    match whole.trim_start_matches("By ") {
        _ if !family.is_empty() => vec![Name::of_parts(&family, &text(&author["givenName"]))],
        name if name.is_empty() || name.contains("://") => Vec::new(),
        name if is_body => vec![Name::whole(name)],
        byline => Name::all_in(byline),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A value may be a text, a number, or a thing with a name.
fn text(value: &Value) -> String {
    match value.get("name").unwrap_or(value) {
        Value::String(text) => abridged(text, FIELD_CHARS),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}
