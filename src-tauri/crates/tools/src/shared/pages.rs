//! Reads a document by its own pages or slides.

use footnote_agent::Output;
use footnote_evidence::{Index, parts};
use footnote_protocol::{AgentProblem, Place, ReaderProblem, Result, Span, ToolProblem};
use footnote_services::material::Material;
use footnote_services::meaning::Meaning;
use footnote_store::NewSnapshot;

use super::portion::portion_by;

pub struct Wanted {
    /// These are the first page and the last.
    pub pages: Option<(usize, usize)>,
    /// This picks a part of a page, or of a text with no pages, that is too long for one result.
    pub part: Option<usize>,
    /// This is what the tool calls `part`.
    pub part_argument: &'static str,
    pub question: Option<String>,
}

pub async fn pages_of(meaning: &Meaning, snapshot: NewSnapshot, wanted: Wanted, budget: usize) -> Result<Output> {
    let (starts, text) = (page_starts(&snapshot), &snapshot.text);
    if starts.is_empty() || wanted.pages.is_none() && wanted.question.is_some() {
        let part = wanted.pages.map(|(first, _)| first).or(wanted.part);
        return portion_by("pages", meaning, snapshot, wanted.question.as_deref(), part, budget).await;
    }
    let ((first, last), count) = (wanted.pages.unwrap_or((1, starts.len())), starts.len());
    let start = *starts.get(first - 1).ok_or(ReaderProblem::NoSuchPage { page: first, pages: count })?;
    let through = |page: usize| Span { start, end: starts.get(page).copied().unwrap_or(text.len()) };
    let fits = |page: &usize| through(*page).of(text).chars().count() <= budget;
    let (span, remark) = match (first..=last.min(count)).take_while(fits).last() {
        Some(shown) => (through(shown), format!("These are pages {first} to {shown} of {count}.")),
        None => {
            let (pieces, part) =
                (parts(&Index::new("", through(first).of(text)), budget), wanted.part.unwrap_or(1).max(1));
            let piece = pieces.get(part - 1).ok_or(ToolProblem::NoSuchPart { part, parts: pieces.len() })?;
            let remark = format!(
                "This is page {first} of {count}, part {part} of {}. Pass `{}` for another.",
                pieces.len(),
                wanted.part_argument
            );
            (Span { start: start + piece.start, end: start + piece.end }, remark)
        }
    };
    Ok(Output { remark, ..Material { snapshot, spans: vec![span] }.into() })
}

fn page_starts(NewSnapshot { pages, outline, .. }: &NewSnapshot) -> Vec<usize> {
    let slides = outline.0.iter().filter_map(|(start, place)| match place {
        Place::Slide { number } => Some((*start, *number)),
        _ => None,
    });
    // A slide with no text begins where the next one does.
    slides.fold(pages.0.clone(), |mut starts, (start, number)| {
        starts.resize(number.max(starts.len()), start);
        starts
    })
}

/// Returns the least and the greatest number, however they are joined.
pub fn page_range(pages: &str, tool: &str) -> Result<(usize, usize)> {
    let numbers = || pages.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
    let (first, last) = numbers().min().zip(numbers().max()).ok_or_else(|| AgentProblem::BadArguments {
        tool: tool.into(),
        detail: "pages must be a number or a range, such as \"3-5\"".into(),
    })?;
    Ok((first.max(1), if pages.trim_end().ends_with('-') { usize::MAX } else { last.max(1) }))
}
