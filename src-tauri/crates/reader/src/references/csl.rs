//! CSL JSON, as Zotero and Pandoc write it.

use footnote_protocol::{Name, Work};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Entry, Reference, kind_named};

pub(super) fn read(text: &str) -> Option<Vec<Entry>> {
    let items: Vec<&RawValue> =
        serde_json::from_str(text).or_else(|_| serde_json::from_str(text).map(|one| vec![one])).ok()?;
    let parsed = items
        .iter()
        .map(|raw| (raw.get().as_ptr().addr() - text.as_ptr().addr(), raw.get().parse().unwrap_or_default()));
    let items: Vec<(usize, Value)> = parsed.collect();
    // Other JSON has titles and types too, but none of these.
    let is_csl = |item: &Value| {
        ["issued", "container-title", "DOI"].iter().any(|name| item.get(name).is_some()) || item["author"].is_array()
    };
    let entry = |(start, item): &(usize, Value)| Entry { start: *start, reference: Some(reference(item)) };
    items.iter().any(|(_, item)| item.get("title").is_some() && is_csl(item)).then(|| items.iter().map(entry).collect())
}

/// Crossref wraps some texts in a list, and numbers come with or without quotation marks.
fn text(value: &Value) -> String {
    match value.get(0).unwrap_or(value) {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn reference(item: &Value) -> Reference {
    let name = |one: &Value| match text(&one["literal"]) + &text(&one["name"]) {
        whole if !whole.is_empty() => Name::whole(&whole),
        _ => Name::of_parts(
            &format!("{} {}", text(&one["non-dropping-particle"]), text(&one["family"])),
            &text(&one["given"]),
        ),
    };
    let issued = &item["issued"];
    let date = match issued["date-parts"][0].as_array() {
        Some(parts) => parts.iter().map(text).collect::<Vec<_>>().join("-"),
        None => text(issued) + &text(&issued["raw"]) + &text(&issued["literal"]),
    };
    let work = Work {
        kind: kind_named(&text(&item["type"])),
        title: text(&item["title"]),
        authors: item["author"].as_array().or(item["editor"].as_array()).into_iter().flatten().map(name).collect(),
        date: Work::date_in(&date),
        container: text(&item["container-title"]),
        volume: text(&item["volume"]),
        issue: text(&item["issue"]),
        pages: text(&item["page"]),
        publisher: text(&item["publisher"]),
        doi: text(&item["DOI"]),
        url: text(&item["URL"]),
        ..Work::default()
    };
    let files = Some(text(&item["file"])).filter(|file| !file.is_empty()).into_iter().collect();
    Reference { work, summary: text(&item["abstract"]), files }
}
