//! What a tool or an attachment brings in, with the parts of it that a model is shown.

use footnote_evidence::{Index, OUTPUT_LINE, select};
use footnote_protocol::{Result, SourceKind, Span, abridged};
use footnote_setup::blocking;
use footnote_store::NewSnapshot;

use crate::meaning::Meaning;

/// This is a source that has no number yet.
#[derive(Clone, Debug)]
pub struct Material {
    pub snapshot: NewSnapshot,
    /// This is what to show the model.
    pub spans: Vec<Span>,
}

impl Material {
    pub fn whole(snapshot: NewSnapshot) -> Self {
        Self { spans: vec![Span { start: 0, end: snapshot.text.len() }], snapshot }
    }

    pub fn computation(tool: &str, input: &str, text: String) -> Self {
        Self::whole(NewSnapshot::new(format!("{tool}:{input}"), SourceKind::Computation, abridged(input, 80), text))
    }

    /// Makes a source of a program or a query and its output. The model is shown both ends of the output, within
    /// `chars`.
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

    /// Shows the beginning of each text, with an equal share of `budget` for each.
    pub fn openings(snapshots: Vec<NewSnapshot>, budget: usize) -> Vec<Self> {
        let share = budget / snapshots.len().max(1);
        let opening = |snapshot: NewSnapshot| {
            let end = snapshot.text.char_indices().nth(share).map_or(snapshot.text.len(), |(end, _)| end);
            Self { spans: vec![Span { start: 0, end }], snapshot }
        };
        snapshots.into_iter().map(opening).collect()
    }

    /// Shows the passages that best fit `question`, within `budget` characters for all the texts.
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

/// Returns all of `text` if it fits in `chars`, or else its beginning and its end.
pub fn both_ends(text: &str, chars: usize) -> Vec<Span> {
    let head = bytes_within(text.chars(), chars / 2);
    let tail = text.len() - bytes_within(text.chars().rev(), chars / 2);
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

/// Counts the bytes of the first letters that fit in `room` characters.
fn bytes_within(letters: impl Iterator<Item = char>, mut room: usize) -> usize {
    let mut bytes = 0;
    for letter in letters {
        let cost = if letter == '\n' { "\n> ".len() } else { 1 };
        if cost > room {
            break;
        }
        room -= cost;
        bytes += letter.len_utf8();
    }
    bytes
}

/// Quotes text as a source's passages are quoted. Use it for text that is data, but is no source.
pub fn quoted(text: &str, spans: &[Span]) -> String {
    let pieces =
        spans.iter().map(|span| span.of(text).lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n"));
    pieces.collect::<Vec<_>>().join("\n> …\n")
}
