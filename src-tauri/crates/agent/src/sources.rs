//! Gives sources their numbers, and writes them out for the model.

use std::borrow::Cow;
use std::fmt::Write;

use footnote_evidence::OUTPUT_LINE;
use footnote_protocol::{DocumentTable, Excerpt, Place, Result, SourceKind, Span, abridged};
use footnote_services::material::Material;
use footnote_store::{History, NewSnapshot};

/// A longer line is no header.
const LONGEST_HEADER: usize = 1000;
const USUAL_BUDGET: usize = 8000;

/// Returns how many characters of source text one result may have, for a context of `window` tokens if that is known.
/// Half a character for each token lets about eight English results fit. Past the usual size it grows more slowly.
pub fn budget_for(window: Option<usize>) -> usize {
    window.map_or(USUAL_BUDGET, |window| {
        (window / 2).clamp(1000, USUAL_BUDGET).max(window / 16 * 3).min(3 * USUAL_BUDGET)
    })
}

/// Stores and numbers the materials in order. Passages past `budget` characters are cut, but no source loses its heading.
pub fn number_sources(
    history: &History,
    session: &str,
    materials: &[Material],
    budget: usize,
) -> Result<(String, Vec<Excerpt>)> {
    let mut left = budget;
    let mut text = String::new();
    let mut excerpts = Vec::new();
    for Material { snapshot: new, spans } in materials {
        let (source, snapshot) = history.add_snapshot(session, new)?;
        let (mut shown, tables) = (Vec::new(), tables_of(new));
        // A library's file may have changed since its passages were found.
        for &Span { start, end } in spans.iter().filter(|span| new.text.get(span.start..span.end).is_some()) {
            let kept = new.text[start..end].char_indices().nth(left).map_or(end, |(length, _)| start + length);
            left -= new.text[start..kept].chars().count();
            if kept > start {
                // Figures mean nothing without the header of their table.
                if let Some(header) = header_above(&tables, start)
                    && header.end - header.start <= LONGEST_HEADER
                    && shown.last().is_none_or(|last: &Span| last.end <= header.start)
                {
                    shown.push(header);
                }
                shown.push(Span { start, end: kept });
            }
        }
        let excerpt = Excerpt { source, snapshot, spans: shown };
        describe(&mut text, new, &excerpt);
        excerpts.push(excerpt);
    }
    Ok((text.trim_end().into(), excerpts))
}

/// A workbook's text comes with no outline of its tables.
fn tables_of(new: &NewSnapshot) -> Cow<'_, [DocumentTable]> {
    if new.tables.is_empty() && !new.outline.is_empty() {
        return DocumentTable::written_with_bars(&new.text, Span { start: 0, end: new.text.len() }).into();
    }
    Cow::from(&new.tables)
}

/// Returns the header of the table that `position` is in, if that is in a later row.
fn header_above(tables: &[DocumentTable], position: usize) -> Option<Span> {
    let table = tables.get(tables.partition_point(|table| table.span().end <= position))?;
    Some(table.rows.first()?.line).filter(|header| header.end <= position)
}

/// Every line of a source is quoted, so that a page cannot pose as another source or as the user.
fn describe(text: &mut String, new: &NewSnapshot, excerpt: &Excerpt) {
    let _ = writeln!(text, "[{}] {}", excerpt.source, abridged(&new.title, 160));
    if let Some(url) = &new.url {
        let published = new.published.as_ref().map(|date| format!(" (published {})", abridged(date, 32)));
        let author = new.author.as_ref().map(|author| format!(" (by {})", abridged(author, 80)));
        let unopened = (new.kind == SourceKind::Snippet).then_some(" (search snippet only)");
        let details = [published.as_deref(), author.as_deref(), unopened].map(Option::unwrap_or_default).concat();
        let _ = writeln!(text, "{}{details}", abridged(url, 500));
    } else if new.author.is_some() || new.published.is_some() {
        let known = [&new.author, &new.published, &new.doi].into_iter().flatten().map(|detail| abridged(detail, 80));
        let _ = writeln!(text, "({})", known.collect::<Vec<_>>().join("; "));
    }
    if new.work.as_ref().is_some_and(|work| work.is_retracted) {
        *text += "(This paper has been retracted.)\n";
    }
    if new.kind == SourceKind::Picture {
        *text += if new.text.is_empty() { "(a picture)\n" } else { "(a picture; this text was found in it)\n" };
    }
    let (mut position, mut last_spot, places) = (0, None, new.outline.starts());
    for span in excerpt.spans.iter().flat_map(|span| new.pages.split(*span)).flat_map(|span| places.split(span)) {
        // The model wrote a program itself, and needs no sign that it is left out.
        let skipped = Span { start: position, end: span.start }.of(&new.text);
        if !skipped.trim().is_empty() && !new.text[..span.start].ends_with(OUTPUT_LINE) {
            text.push_str("> …\n");
        }
        let spot = match (new.pages.page_at(span.start), new.outline.place_at(span.start)) {
            (Some(page), _) => Some(format!("page {page}")),
            (None, Some(Place::Slide { number })) => Some(format!("slide {number}")),
            (None, Some(Place::Sheet { name })) => Some(format!("sheet {}", abridged(name, 40))),
            // A passage that begins with its heading has it already.
            (None, Some(Place::Heading { text })) if places.0.binary_search(&span.start).is_err() => {
                Some(format!("under {}", abridged(text, 80)))
            }
            _ => None,
        };
        if let Some(spot) = spot
            && last_spot.as_ref() != Some(&spot)
        {
            let _ = writeln!(text, "({spot})");
            last_spot = Some(spot);
        }
        for line in span.of(&new.text).lines().filter(|line| !line.trim().is_empty()) {
            let _ = writeln!(text, "> {line}");
        }
        position = span.end;
    }
    text.push_str(if position < new.text.len() { "> …\n\n" } else { "\n" });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_grows_with_the_context() {
        let windows = [None, Some(4096), Some(32_768), Some(65_536), Some(128_000), Some(1_000_000)];
        assert_eq!(windows.map(budget_for), [8000, 2048, 8000, 12_288, 24_000, 24_000]);
    }
}
