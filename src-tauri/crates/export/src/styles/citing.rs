//! Writes a document's citations as text in a style, and adds its list of references.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use footnote_evidence::is_chinese;
use footnote_evidence::markdown::each_content;
use footnote_protocol::{Cite, Inline, SentenceCheck, SourceId, SourceKind, Style, Verdict, Work};
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::taxonomy::Locator;
use hayagriva::citationberg::{FontStyle, FontWeight, Locale, LocaleCode, StyleClass, VerticalAlign};
use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, ElemChild, Formatted, LocatorPayload,
    Rendered, SpecificLocator,
};

use super::item::{item_of, unshielded};
use super::style::CitationStyle;
use crate::paper::{Detail, Paper};
use crate::parts::{Entry, Part};
use crate::references::{Cited, Passage, cited};
use crate::text::{plain, web_address};

/// One entry of the references. Several sources may be the same work, such as a paper's page and its PDF.
struct Listed {
    work: Work,
    item: Item,
    passages: Vec<String>,
}

/// A position among the entries, and the page that is cited.
type Pointer = (usize, Option<String>);

pub fn apply(paper: &Paper, style: &CitationStyle, parts: &mut Vec<Part>) {
    let (listed, positions) = entries(paper, parts);
    let has_pages = style.0.bibliography.as_ref().is_none_or(|list| list.second_field_align.is_none());
    let mut groups: Vec<Vec<Pointer>> = Vec::new();
    each_group(parts, &mut |sources, check| {
        let mut group: Vec<Pointer> = Vec::new();
        for (source, &position) in sources.iter().filter_map(|source| Some((source, positions.get(source)?))) {
            // A file counts its pages from 1, and a journal does not.
            let page = page_of(check, *source).filter(|_| has_pages && listed[position].work.pages.is_empty());
            group.extend(group.iter().all(|(known, _)| *known != position).then_some((position, page)));
        }
        groups.push(group);
        None
    });
    let Rendered { citations, bibliography } = render(paper, style, &listed, &groups);

    let (mut citations, mut groups, mut notes) = (citations.into_iter(), groups.iter(), Vec::new());
    each_group(parts, &mut |_, _| {
        let Some(citation) = groups.next().filter(|group| !group.is_empty()).and_then(|_| citations.next()) else {
            return Some(Vec::new());
        };
        let mut content = runs(&citation.citation.0);
        if style.0.settings.class == StyleClass::Note {
            let number = (notes.len() + 1).to_string();
            notes.push(Entry { label: format!("{number}."), content, passages: Vec::new() });
            content =
                vec![Inline::Text { text: number, style: Style { cite: Some(Cite::Raised), ..Style::default() } }];
        }
        for run in &mut content {
            if let Inline::Text { style, .. } = run {
                style.cite.get_or_insert(Cite::Level);
            }
        }
        Some(content)
    });

    let references = bibliography.into_iter().flat_map(|list| list.items).filter_map(|entry| {
        let Listed { work, passages, .. } = listed.get(entry.key.parse::<usize>().ok()?)?;
        let mut content = runs(&entry.content.0);
        for run in content.iter_mut().filter(|_| !is_chinese(&work.title)) {
            // In a Chinese list, an English work has "et al.".
            if let Inline::Text { text, .. } = run {
                *text = text.replace('等', "et al");
            }
        }
        content.extend(work.is_retracted.then(|| plain(format!(" ({})", paper.say("retracted")))));
        let label = entry.first_field.map(|label| format!("{label:#}").trim().to_owned()).unwrap_or_default();
        Some(Entry { label, content, passages: passages.clone() })
    });
    for (heading, entries) in [("export-notes", notes), ("export-bibliography", references.collect())] {
        parts.extend((!entries.is_empty()).then(|| Part::Listing { heading: paper.say(heading), entries }));
    }
}

/// Returns the works that are cited, and the position of each source among them.
fn entries(paper: &Paper, parts: &[Part]) -> (Vec<Listed>, BTreeMap<SourceId, usize>) {
    let (mut listed, mut positions) = (Vec::<Listed>::new(), BTreeMap::new());
    for (id, Cited { reference, passages, .. }) in cited(paper, parts) {
        let mut work = reference.source.described();
        if reference.source.kind == SourceKind::Computation && reference.source.url.is_none() {
            // A reader could not look up our own calculation.
            if paper.detail == Detail::Clean {
                continue;
            }
            work.title = reference.name();
        }
        work.url = web_address(&work.url).unwrap_or_default();
        let passages = passages.iter().filter(|_| paper.detail == Detail::Full).map(Passage::labelled);
        let is_same = |known: &Listed| {
            !work.doi.is_empty()
                && known.work.doi.eq_ignore_ascii_case(&work.doi)
                && known.work.title.eq_ignore_ascii_case(&work.title)
        };
        if let Some(position) = listed.iter().position(is_same) {
            listed[position].passages.extend(passages);
            listed[position].work.is_retracted |= work.is_retracted;
            positions.insert(id, position);
        } else if let Some(item) = item_of(&listed.len().to_string(), &work, reference.retrieved) {
            positions.insert(id, listed.len());
            listed.push(Listed { work, item, passages: passages.collect() });
        }
    }
    (listed, positions)
}

fn page_of(check: Option<&SentenceCheck>, source: SourceId) -> Option<String> {
    let found = check.filter(|check| check.verdict != Verdict::Unsupported)?;
    Some(found.evidence.iter().find(|passage| passage.source == source)?.page?.to_string())
}

fn render(paper: &Paper, CitationStyle(style): &CitationStyle, listed: &[Listed], groups: &[Vec<Pointer>]) -> Rendered {
    static LOCALES: LazyLock<Vec<Locale>> = LazyLock::new(hayagriva::archive::locales);
    let code = |tag: &str| Some(LocaleCode(tag.into()));
    let locale = style.default_locale.clone().or(code(paper.language_tag()));
    let cite = |order: &[usize]| {
        let mut driver = BibliographyDriver::new();
        let request = |items, number| CitationRequest::new(items, style, locale.clone(), &LOCALES, number);
        if !order.is_empty() {
            driver
                .citation(request(order.iter().map(|at| CitationItem::with_entry(&listed[*at].item)).collect(), None));
        }
        for (group, number) in groups.iter().filter(|group| !group.is_empty()).zip(1..) {
            let items = group.iter().map(|(position, page)| {
                let locator = page.as_deref().map(|page| SpecificLocator(Locator::Page, LocatorPayload::Str(page)));
                CitationItem::with_locator(&listed[*position].item, locator)
            });
            driver.citation(request(items.collect(), Some(number)));
        }
        let mut rendered = driver.finish(BibliographyRequest::new(style, locale.clone(), &LOCALES));
        rendered.citations.drain(..usize::from(!order.is_empty()));
        rendered
    };
    let rendered = cite(&[]);
    if !style.citation.disambiguate_add_year_suffix || style.settings.class == StyleClass::Note {
        return rendered;
    }
    // hayagriva gives out the letters of "2019a" as works are cited, so all are first cited in the list's order.
    let entries = rendered.bibliography.iter().flat_map(|list| &list.items);
    cite(&entries.filter_map(|entry| entry.key.parse().ok()).collect::<Vec<_>>())
}

fn runs(children: &[ElemChild]) -> Vec<Inline> {
    let run = |Formatted { text, formatting }: &Formatted, link: Option<String>| {
        let style = Style {
            italic: formatting.font_style == FontStyle::Italic,
            bold: formatting.font_weight == FontWeight::Bold,
            cite: (formatting.vertical_align == VerticalAlign::Sup).then_some(Cite::Raised),
            link,
            ..Style::default()
        };
        vec![Inline::Text { text: unshielded(text), style }]
    };
    let each = children.iter().flat_map(|child| match child {
        ElemChild::Text(text) => run(text, None),
        ElemChild::Link { text, url } => run(text, web_address(url)),
        ElemChild::Elem(element) => runs(&element.children.0),
        ElemChild::Markup(text) => vec![plain(text)],
        ElemChild::Transparent { .. } => Vec::new(),
    });
    let mut runs: Vec<Inline> = each.collect();
    // A date with no day ends in the space that would have come before it.
    for position in 1..runs.len() {
        if let [.., Inline::Text { text, .. }, Inline::Text { text: next, .. }] = &mut runs[..=position]
            && next.starts_with([';', ',', '.', ':'])
        {
            text.truncate(text.trim_end_matches(' ').len());
        }
    }
    runs
}

type Rewrite<'a> = dyn FnMut(&[SourceId], Option<&SentenceCheck>) -> Option<Vec<Inline>> + 'a;

/// Visits each run of citations that stand side by side. If `rewrite` gives text, that takes their place.
fn each_group(parts: &mut [Part], rewrite: &mut Rewrite<'_>) {
    for part in parts {
        let Part::Prose(prose) = part else { continue };
        each_content(&mut prose.blocks, &mut |index, content| {
            let check = index.and_then(|index| prose.checks.get(&index));
            let (mut written, mut rest) = (Vec::new(), &content[..]);
            while let [first, ..] = rest {
                let (sources, length) = group_at(rest);
                match (!sources.is_empty()).then(|| rewrite(&sources, check)).flatten() {
                    Some(citation) => set(citation, &mut written),
                    None if sources.is_empty() => written.push(first.clone()),
                    None => written.extend_from_slice(&rest[..length]),
                }
                rest = &rest[length.max(1)..];
            }
            *content = written;
        });
    }
}

/// Returns the sources that `content` opens with, and how many runs they take.
fn group_at(content: &[Inline]) -> (Vec<SourceId>, usize) {
    let (mut sources, mut length) = (Vec::new(), 0);
    for (position, run) in content.iter().enumerate() {
        match run {
            Inline::Citation { source } => {
                sources.push(*source);
                length = position + 1;
            }
            Inline::Text { text, .. } if position > 0 && text.trim_matches([' ', ',']).is_empty() => {}
            _ => break,
        }
    }
    (sources, length)
}

/// A raised citation hangs on what is before it. Any other stands after a space, and before the full stop. In Chinese
/// both stand before it.
fn set(citation: Vec<Inline>, written: &mut Vec<Inline>) {
    let is_level = matches!(citation.first(), Some(Inline::Text { style, .. }) if style.cite == Some(Cite::Level));
    let mut closing = None;
    if let Some(Inline::Text { text, style }) =
        written.last_mut().filter(|run| matches!(run, Inline::Text { style, .. } if !style.code))
    {
        text.truncate(text.trim_end().len());
        // The last dot of "U.S." or "etc." is no full stop to move.
        let word = text.rsplit(' ').next().unwrap_or_default();
        let is_abbreviation = word.matches('.').count() > 1 && !word.contains(char::is_numeric) || word == "etc.";
        if text.ends_with('。') || is_level && text.ends_with('.') && !is_abbreviation {
            closing = text.pop().map(|stop| Inline::Text { text: stop.into(), style: style.clone() });
        }
    }
    let follows_chinese =
        matches!(written.last(), Some(Inline::Text { text, .. }) if text.ends_with(footnote_evidence::is_han));
    written.extend((is_level && !written.is_empty() && !follows_chinese).then(|| plain(" ")));
    written.extend(citation);
    written.extend(closing);
}
