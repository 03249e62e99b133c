//! What a computation can vouch for. It does not launder a number: its result is only as good as its inputs.

use footnote_protocol::{SourceKind, Span};

use super::source::Source;
use crate::figures::{Figure, Value, figures};

/// In the text of a program's or a query's run, what parts it from its result. Any other computation is lines of "input = result".
pub const OUTPUT_LINE: &str = "\nOutput:\n";

/// Begins a table that was read from somewhere, in place of the query that made it.
pub const ORIGIN_LEAD: &str = "From: ";

/// Exponents, halves, percentages and the calendar need no source.
const COMMON_KNOWLEDGE: [f64; 12] = [0.0, 1.0, 2.0, 3.0, 7.0, 10.0, 12.0, 24.0, 60.0, 100.0, 365.0, 1000.0];

#[derive(Clone, Default)]
pub(super) struct Working {
    pub results: Vec<Figure>,
    pub inputs: Vec<Figure>,
    /// As written. It includes those of any earlier computation whose result this one uses.
    pub assumed: Vec<String>,
}

/// For each of `sources`, which must be oldest first. Only computations have anything in theirs.
pub(super) fn workings(sources: &[Source<'_>], asked: &[Figure]) -> Vec<Working> {
    let mut workings: Vec<Working> = Vec::new();
    for source in sources {
        let mut working = Working::default();
        let text = if source.is_worked_out() { &*source.snapshot.text } else { "" };
        let is_read = source.snapshot.kind == SourceKind::Table && text.starts_with(ORIGIN_LEAD);
        let run = text.rsplit_once(OUTPUT_LINE).map(|(input, result)| (if is_read { "" } else { input }, result));
        let lines =
            text.lines().filter(|_| run.is_none()).map(|line| line.rsplit_once(['=', '≈']).unwrap_or(("", line)));
        for (input, result) in lines.chain(run) {
            // "price = 80" states a value and works nothing out.
            let is_statement = run.is_none()
                && !input.is_empty()
                && input.trim().chars().all(|c| c.is_alphabetic() || c == '_')
                && !is_worked_out(input, &working, source);
            let (input, result) = if is_statement { (result, "") } else { (input, result) };
            let mut echoes = Vec::new();
            for figure in figures(input) {
                let holds = |known: &[Figure]| known.iter().any(|known| known.bears_out(&figure).is_some());
                let pages = sources.iter().filter(|other| !other.is_worked_out());
                if holds(asked) || holds(&working.results) || pages.into_iter().any(|page| holds(page.figures())) {
                } else if let Some(earlier) = workings.iter().find(|earlier| holds(&earlier.results)) {
                    working.assumed.extend_from_slice(&earlier.assumed);
                } else {
                    echoes.push(figure);
                    let is_common = figure.amount().is_some_and(|amount| COMMON_KNOWLEDGE.contains(&amount.value));
                    if !is_common && (run.is_none() || looks_like_data(figure.span.of(input))) {
                        working.assumed.push(figure.span.of(input).into());
                    }
                }
                working.inputs.push(figure);
            }
            // A result that only repeats an unsourced input supports nothing.
            let is_echo = |figure: &Figure| {
                echoes.iter().any(|input| {
                    input.amount().map(|a| a.value) == figure.amount().map(|a| a.value) && input.amount().is_some()
                })
            };
            for figure in figures(result).into_iter().filter(|figure| !is_echo(figure)) {
                let percentage = figure.amount().filter(|amount| amount.unit.is_none() && amount.value < 10.0);
                working
                    .results
                    .extend(percentage.map(|amount| Figure { value: Value::Amount(amount.as_percentage()), ..figure }));
                working.results.push(figure);
            }
        }
        workings.push(working);
    }
    workings
}

/// A program is full of round numbers that are sizes, counts and indexes.
fn looks_like_data(figure: &str) -> bool {
    figure.chars().filter(char::is_ascii_digit).collect::<String>().trim_matches('0').len() >= 3
}

/// The line of a run's output that has one of the `claimed` figures, or else the beginning of what was worked out.
pub(super) fn telling_span(source: &Source<'_>, claimed: &[Figure]) -> Span {
    let text = &source.snapshot.text;
    let from = text.rfind(OUTPUT_LINE).map_or(0, |at| at + OUTPUT_LINE.len());
    let results = source.figures().iter().filter(|result| from > 0 && result.span.start >= from);
    // A short one, such as "two", may match by chance.
    let stated = results.filter(|result| claimed.iter().any(|figure| result.bears_out(figure).is_some()));
    match stated.min_by_key(|result| std::cmp::Reverse(result.span.end - result.span.start)) {
        Some(Figure { span, .. }) => {
            let start = text[..span.start]
                .rfind('\n')
                .map_or(0, |at| at + 1)
                .max(text.floor_char_boundary(span.start.saturating_sub(300)));
            let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at);
            Span { start, end: end.min(text.floor_char_boundary(span.end + 300)) }
        }
        None => Span { start: from, end: text.floor_char_boundary(from + 2000) },
    }
}

/// Whether a bare name before "=" asks for a variable or constant, as in "total = 300" after "total = price * 3 = 300".
fn is_worked_out(name: &str, working: &Working, source: &Source<'_>) -> bool {
    let assignment = format!("{} =", name.trim());
    ["pi", "e", "π"].contains(&name.trim())
        || !working.results.is_empty() && source.snapshot.text.matches(&assignment).count() > 1
}
