//! OpenAlex's catalogue of papers. Without a key it allows about a hundred searches a day.

use footnote_protocol::window::KeyUse;
use footnote_protocol::{Name, Result, SearchProblem, Work, WorkKind, one_line};
use reqwest::RequestBuilder;
use serde_json::Value;

use super::{entries, text};
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

const KEY_PAGE: &str = "https://openalex.org/settings/api";

const FIELDS: &str = "id,doi,title,type,publication_year,publication_date,authorships,primary_location,biblio,\
    best_oa_location,is_retracted,abstract_inverted_index";

pub const OPENALEX: Service = Service {
    name: "openalex",
    label: "OpenAlex",
    home: Some("https://api.openalex.org"),
    key: KeyUse::Optional,
    key_page: Some(KEY_PAGE),
    request,
    hits,
    ..Service::USUAL
};

/// Looks up the one work whose DOI is the query. That costs nothing of the day's allowance.
pub const OPENALEX_BY_DOI: Service = Service { request: request_by_doi, hits: hit_by_doi, ..OPENALEX };

fn request_by_doi(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let path = format!("works/doi:{}", query.text);
    Ok(client.get(&path)?.query(&[("select", Some(FIELDS)), ("api_key", client.secret())]))
}

fn hit_by_doi(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    match reply.json() {
        _ if reply.status == 404 => Ok(Vec::new()),
        work if work["id"].is_string() => Ok(hit(&work).into_iter().collect()),
        refusal => Err(client.refusal(reply, &refusal["message"])),
    }
}

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let words = query.text.replace(|c: char| !c.is_alphanumeric() && c != '-', " ");
    Ok(client.get("works")?.query(&[
        ("search", Some(words.trim())),
        ("per_page", Some("10")),
        ("select", Some(FIELDS)),
        ("api_key", client.secret()),
    ]))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    if client.key.is_none() && matches!(reply.status, 401..=403 | 429 | 503) {
        return Err(SearchProblem::WantsKey { service: client.label(), url: KEY_PAGE.into() }.into());
    }
    if !json["results"].is_array() {
        return Err(client.refusal(reply, &json["message"]));
    }
    Ok(entries(&json["results"]).filter_map(hit).collect())
}

fn hit(work: &Value) -> Option<Hit> {
    let (title, year) = (work["title"].as_str()?, work["publication_year"].as_u64().map(|year| year.to_string()));
    let authors = entries(&work["authorships"]).filter_map(|entry| entry["author"]["display_name"].as_str()).collect();
    let (venue, doi) = (work["primary_location"]["source"]["display_name"].as_str(), work["doi"].as_str());
    let snippet = format!(
        "{} {}",
        reference(authors, year.as_deref(), title, venue, doi),
        summary(&work["abstract_inverted_index"])
    );
    let described = described(work);
    let snippet = if described.is_retracted { format!("This paper has been retracted. {snippet}") } else { snippet };
    let hit = Hit::new(doi.unwrap_or(text(&work["id"])), title, &snippet, year.as_deref())?;
    Some(Hit { work: Some(described.into()), ..hit })
}

fn described(work: &Value) -> Work {
    let (venue, numbers) = (&work["primary_location"]["source"], &work["biblio"]);
    let field = |value: &Value| one_line(text(value));
    let kind = match (text(&work["type"]), text(&venue["type"])) {
        ("preprint", _) => WorkKind::Preprint,
        ("book", _) => WorkKind::Book,
        ("book-chapter", _) => WorkKind::Chapter,
        ("dissertation", _) => WorkKind::Thesis,
        ("report", _) => WorkKind::Report,
        ("dataset", _) => WorkKind::Dataset,
        (_, "conference") => WorkKind::ConferencePaper,
        _ => WorkKind::Article,
    };
    let authors = entries(&work["authorships"]).filter_map(|entry| entry["author"]["display_name"].as_str());
    let date = work["publication_date"].as_str().map_or_else(|| work["publication_year"].to_string(), Into::into);
    Work {
        kind,
        title: field(&work["title"]),
        authors: authors.map(Name::read).collect(),
        date: Work::date_in(&date),
        container: field(&venue["display_name"]),
        volume: field(&numbers["volume"]),
        issue: field(&numbers["issue"]),
        pages: Work::page_range(text(&numbers["first_page"]), text(&numbers["last_page"])),
        publisher: field(&venue["host_organization_name"]),
        doi: Work::bare_doi(text(&work["doi"])),
        url: String::new(),
        open_pdf: field(&work["best_oa_location"]["pdf_url"]),
        is_retracted: work["is_retracted"] == true,
    }
}

/// An abstract comes as each word with its positions.
fn summary(index: &Value) -> String {
    let placed = index
        .as_object()
        .into_iter()
        .flatten()
        .flat_map(|(word, places)| entries(places).map(move |place| (place.as_u64(), word)));
    let mut words: Vec<_> = placed.collect();
    words.sort();
    words.into_iter().map(|(_, word)| word.as_str()).collect::<Vec<_>>().join(" ")
}

/// Opens a paper's text, so that its authors, year and DOI can be cited and checked.
pub(super) fn reference(
    mut authors: Vec<&str>,
    year: Option<&str>,
    title: &str,
    venue: Option<&str>,
    doi: Option<&str>,
) -> String {
    if authors.len() > 8 {
        authors.splice(7.., ["and others"]);
    }
    let doi = doi.map(|doi| format!("DOI {}", doi.trim_start_matches("https://doi.org/")));
    let opening = format!("{} ({})", authors.join(", "), year.unwrap_or("no date"));
    [Some(opening.trim()), Some(title), venue, doi.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(". ")
        + "."
}
