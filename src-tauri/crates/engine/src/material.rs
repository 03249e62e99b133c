//! What a tool or an attachment brings in, and how it becomes a numbered source that a model can read.

use std::fmt::Write;

use footnote_evidence::{Index, OUTPUT_LINE, select};
use footnote_protocol::{Excerpt, Place, Result, SourceKind, Span};
use footnote_store::{History, NewSnapshot};

use crate::meaning::Meaning;
use crate::{abridged, blocking};

/// A source that has no number yet.
#[derive(Clone, Debug)]
pub struct Material {
    pub snapshot: NewSnapshot,
    /// What to show the model.
    pub spans: Vec<Span>,
}

impl Material {
    pub fn whole(snapshot: NewSnapshot) -> Self {
        Self { spans: vec![Span { start: 0, end: snapshot.text.len() }], snapshot }
    }

    pub fn computation(tool: &str, input: &str, text: String) -> Self {
        Self::whole(NewSnapshot::new(format!("{tool}:{input}"), SourceKind::Computation, abridged(input, 80), text))
    }

    /// A program or a query and what it gave. Of that, the model is shown both ends, within `chars`.
    pub fn run(input: &str, output: &str, chars: usize) -> Self {
        // The check takes the last such line for the start of the output, so the output must have none of its own.
        let marker = OUTPUT_LINE.trim_matches('\n');
        let lines = output.split('\n').map(|line| if line == marker { format!("{line} ") } else { line.into() });
        let output = &lines.collect::<Vec<_>>().join("\n");
        let whole = Self::computation("run", input, format!("{input}{OUTPUT_LINE}{output}"));
        let offset = input.len() + OUTPUT_LINE.len();
        let spans = both_ends(output, chars)
            .into_iter()
            .map(|Span { start, end }| Span { start: start + offset, end: end + offset });
        Self { spans: spans.collect(), ..whole }
    }

    /// Each with as much of its beginning as an equal share of `budget` allows.
    pub fn openings(snapshots: Vec<NewSnapshot>, budget: usize) -> Vec<Self> {
        let share = budget / snapshots.len().max(1);
        let opening = |snapshot: NewSnapshot| {
            let end = snapshot.text.char_indices().nth(share).map_or(snapshot.text.len(), |(end, _)| end);
            Self { spans: vec![Span { start: 0, end }], snapshot }
        };
        snapshots.into_iter().map(opening).collect()
    }

    /// Each with its passages that best fit `question`, within `budget` characters for all.
    pub async fn fitting(
        meaning: &Meaning,
        question: &str,
        snapshots: Vec<NewSnapshot>,
        budget: usize,
    ) -> Result<Vec<Self>> {
        let (meaning, question) = (meaning.clone(), question.to_owned());
        blocking(move || {
            let indexes: Vec<Index<'_>> = snapshots.iter().map(|new| Index::new(&new.title, &new.text)).collect();
            let indexes: Vec<&Index<'_>> = indexes.iter().collect();
            let must_choose = snapshots.iter().map(|new| new.text.chars().count()).sum::<usize>() > budget;
            let preferred = if must_choose { meaning.best_passages(&question, &indexes) } else { Vec::new() };
            let spans = select(&question, &indexes, budget, &preferred);
            Ok(snapshots.into_iter().zip(spans).map(|(snapshot, spans)| Self { snapshot, spans }).collect())
        })
        .await
    }
}

/// All of `text` if it is within `chars`, or else its beginning and its end. Each line costs its quoting sign too.
pub fn both_ends(text: &str, chars: usize) -> Vec<Span> {
    let within = |letters: &mut dyn Iterator<Item = char>, mut left: usize| {
        let fitting =
            letters.take_while(|&c| left.checked_sub(if c == '\n' { 3 } else { 1 }).map(|rest| left = rest).is_some());
        fitting.map(char::len_utf8).sum::<usize>()
    };
    let (head, tail) = (within(&mut text.chars(), chars / 2), text.len() - within(&mut text.chars().rev(), chars / 2));
    if head >= tail {
        return vec![Span { start: 0, end: text.len() }];
    }
    // Half a number would be another number.
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    let (opening, ending) = (text[..head].trim_end_matches(is_digit), text[tail..].trim_start_matches(is_digit));
    let end = if opening.is_empty() { head } else { opening.len() };
    vec![
        Span { start: 0, end },
        Span { start: if ending.is_empty() { tail } else { text.len() - ending.len() }, end: text.len() },
    ]
}

/// As a source's passages are, for text that is data but no source.
pub fn quoted(text: &str, spans: &[Span]) -> String {
    let pieces =
        spans.iter().map(|span| span.of(text).lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n"));
    pieces.collect::<Vec<_>>().join("\n> …\n")
}

/// Stores and numbers the materials in order. Passages past `budget` characters are cut, but no source loses its heading.
pub fn number(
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
        let mut shown = Vec::new();
        // A library's file may have changed since its passages were found.
        for &Span { start, end } in spans.iter().filter(|span| new.text.get(span.start..span.end).is_some()) {
            let kept = new.text[start..end].char_indices().nth(left).map_or(end, |(length, _)| start + length);
            left -= new.text[start..kept].chars().count();
            shown.extend((kept > start).then_some(Span { start, end: kept }));
        }
        let excerpt = Excerpt { source, snapshot, spans: shown };
        describe(&mut text, new, &excerpt);
        excerpts.push(excerpt);
    }
    Ok((text.trim_end().into(), excerpts))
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
        if let Some(spot) = spot.filter(|spot| last_spot.replace(spot.clone()).as_ref() != Some(spot)) {
            let _ = writeln!(text, "({spot})");
        }
        for line in span.of(&new.text).lines().filter(|line| !line.trim().is_empty()) {
            let _ = writeln!(text, "> {line}");
        }
        position = span.end;
    }
    text.push_str(if position < new.text.len() { "> …\n\n" } else { "\n" });
}
