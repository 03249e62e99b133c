//! Tells the paragraphs of a page from the text that may be a table's.

use hayro::kurbo::Rect;

use super::phrases::{Phrase, TextLine, is_long, is_value};
use crate::pdf::mending::is_chinese;

const FEWEST_LINES: usize = 3;

/// A run of lines that stand under each other. It names each phrase by its line and its place there.
type Run = Vec<(usize, usize)>;

/// Takes the paragraphs out of the lines, and returns where they were.
pub(super) fn take_paragraphs(lines: &mut Vec<TextLine>) -> Vec<Rect> {
    let (mut open, mut closed) = (Vec::<Run>::new(), Vec::new());
    for (row, line) in lines.iter().enumerate() {
        let last = |run: &Run| &lines[run[run.len() - 1].0][run[run.len() - 1].1];
        closed.extend(open.extract_if(.., |run| line[0].baseline - last(run).baseline > 2.2 * last(run).size));
        for (place, phrase) in line.iter().enumerate() {
            match open.iter_mut().find(|run| goes_on(last(run), phrase)) {
                Some(run) => run.push((row, place)),
                None if is_long(phrase) => open.push(vec![(row, place)]),
                None => {}
            }
        }
    }
    let paragraphs: Vec<Run> = closed.into_iter().chain(open).filter(|run| is_paragraph(run, lines)).collect();
    let bounds = paragraphs.iter().map(|run| bounds_of(run.iter().map(|&(row, place)| &lines[row][place]))).collect();
    for &(row, place) in paragraphs.iter().flatten() {
        lines[row][place].glyphs.clear();
    }
    for line in lines.iter_mut() {
        line.retain(|phrase| !phrase.glyphs.is_empty());
    }
    lines.retain(|line| !line.is_empty());
    bounds
}

pub(super) fn bounds_of<'a>(phrases: impl IntoIterator<Item = &'a Phrase>) -> Rect {
    let bounds = |it: &Phrase| Rect::new(it.left, it.baseline - 0.8 * it.size, it.right, it.baseline + 0.2 * it.size);
    phrases.into_iter().map(bounds).reduce(|a, b| a.union(b)).unwrap_or_default()
}

fn goes_on(above: &Phrase, phrase: &Phrase) -> bool {
    let em = above.size;
    is_long(above)
        && phrase.baseline > above.baseline + 0.5 * em
        && (phrase.size - em).abs() < 0.1 * em
        && (phrase.left - above.left).abs() < 3.0 * em
        && (is_long(phrase) || phrase.text.starts_with(char::is_lowercase) || phrase.text.ends_with(['.', '。']))
}

/// A table's long labels also stand under each other. But they are of all lengths, or have figures beside them.
fn is_paragraph(run: &Run, lines: &[TextLine]) -> bool {
    let phrases: Vec<&Phrase> = run.iter().map(|&(row, place)| &lines[row][place]).collect();
    let bounds = bounds_of(phrases.iter().copied());
    let full = phrases.iter().filter(|phrase| phrase.right > bounds.x1 - 0.15 * bounds.width()).count();
    let is_running = |text: &str| {
        text.starts_with(char::is_lowercase) || text.starts_with(is_chinese) && text.contains(['，', '。'])
    };
    let running = phrases.iter().filter(|phrase| is_running(&phrase.text)).count();
    // The figures may be set halfway between two lines of their label.
    let has_figure = |&&(row, place): &&(usize, usize)| {
        let (label, near) = (&lines[row][place], &lines[row.saturating_sub(1)..lines.len().min(row + 2)]);
        let level = near.iter().filter(|line| (line[0].baseline - label.baseline).abs() < 0.8 * label.size);
        level.filter_map(|line| line.iter().find(|next| next.left > label.right)).any(|next| is_value(&next.text))
    };
    run.len() >= FEWEST_LINES
        && full * 3 >= run.len() * 2
        && running * 3 >= run.len()
        && run.iter().filter(has_figure).count() * 4 < run.len()
}
