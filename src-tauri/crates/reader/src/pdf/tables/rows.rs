//! Groups a table's lines into rows, since a cell's text may take several lines.

use super::columns::Columns;
use super::layout::{Entry, TableLine};
use super::phrases::{Phrase, is_numbered, is_value, runs_on};
use crate::pdf::mending::is_chinese;

/// A cell of one line is often set in the middle of its neighbour's two, which gives a step under this, in ems.
const SAME_ROW_STEP: f64 = 0.85;
const MOST_LINES: usize = 60;

pub(super) type Row<'a> = &'a [TableLine];

pub(super) fn rows<'a>(body: &'a [TableLine], columns: &Columns, is_framed: bool) -> Vec<Row<'a>> {
    let bands: Vec<Row<'_>> = body.chunk_by(|_, next| next.rules_above.is_empty()).collect();
    // Some tables have a rule after every row, and some only after a group of rows.
    let single = bands.iter().filter(|band| !holds_several_rows(band)).count();
    let is_ruled = single * 3 >= bands.len() * 2
        && (bands.len() >= 3
            || is_framed && (bands.len() == 2 || body.len() < 4 || body.iter().any(TableLine::has_amounts)));
    let mut steps: Vec<f64> = body.windows(2).map(|pair| step(&pair[0], &pair[1])).collect();
    steps.sort_by(f64::total_cmp);
    let row_step = steps.get(steps.len() * 3 / 4).copied().unwrap_or_default();
    let mut rows = Vec::new();
    for band in bands {
        if is_ruled && !holds_several_rows(band) {
            rows.push(band);
            continue;
        }
        let mut start = 0;
        for at in 1..=band.len() {
            if band.get(at).is_none_or(|line| !goes_on(&band[start..at], line, columns, row_step)) {
                rows.push(&band[start..at]);
                start = at;
            }
        }
    }
    rows
}

/// Returns the distance between two lines, in ems.
fn step(above: &TableLine, line: &TableLine) -> f64 {
    (line.first().baseline - above.first().baseline) / line.first().size
}

fn holds_several_rows(band: Row<'_>) -> bool {
    let is_entry = |line: &&TableLine| {
        line.has_amounts() && line.entries.iter().any(|entry| entry.phrase.text.starts_with(char::is_uppercase))
    };
    let entries: Vec<&TableLine> = band.iter().filter(is_entry).collect();
    entries.windows(2).any(|pair| step(pair[0], pair[1]) > SAME_ROW_STEP && !is_cut(pair[0]))
        || (1..band.len()).any(|at| repeats_value(&band[at.saturating_sub(4)..at], &band[at]))
}

/// Whether a code or a range in the line goes on in the next.
fn is_cut(line: &TableLine) -> bool {
    line.entries.iter().any(|entry| {
        entry.phrase.text.len() > 3 && is_value(&entry.phrase.text) && entry.phrase.text.ends_with(['-', '/'])
    })
}

/// Whether the line has a value in a column where the row has one already.
fn repeats_value(row: Row<'_>, line: &TableLine) -> bool {
    let is_figure = |entry: &&Entry| entry.column() > 0 && is_value(&entry.phrase.text);
    let earlier = || row.iter().filter(|line| !is_cut(line)).flat_map(|line| &line.entries).filter(is_figure);
    line.entries.iter().filter(is_figure).any(|entry| earlier().any(|above| above.column() == entry.column()))
}

/// Whether `line` is more of the same row. `row_step` is the usual distance between rows.
fn goes_on(row: Row<'_>, line: &TableLine, columns: &Columns, row_step: f64) -> bool {
    let step = step(&row[row.len() - 1], line);
    // Chinese lines stand further apart than Latin ones.
    let widest = if line.first().text.contains(is_chinese) { 2.0 } else { 1.7 };
    let has_own_amounts = line.has_amounts() && row.iter().any(|line| line.has_amounts() && !is_cut(line));
    if step > widest || row.len() >= MOST_LINES || has_own_amounts || repeats_value(row, line) {
        return false;
    } else if step < SAME_ROW_STEP {
        return true;
    } else if is_past_centred_row(row, line) {
        return false;
    }
    let Some(label) = line.label() else {
        let is_section = matches!(&line.entries[..], [entry] if entry.columns.start() < entry.columns.end());
        let all_begin = line.entries.len() > 1
            && line.entries.iter().all(|entry| entry.phrase.text.starts_with(char::is_uppercase));
        return !is_section && (!all_begin || row.iter().all(TableLine::is_only_label));
    };
    let Some(above) = row.iter().rev().find_map(TableLine::label) else { return false };
    let wraps = is_full(above, label, columns) && !above.text.ends_with([':', '：']) && !is_numbered(&label.text);
    // Chinese has no capitals to show where a label begins, so only the spacing can tell.
    let wraps_in_chinese = wraps && label.text.starts_with(is_chinese) && step < 0.95 * row_step;
    let is_unfinished =
        [",", "/", "&", " and", " of", " or", " for", " the", " in", " to"].iter().any(|end| above.text.ends_with(end));
    if row.iter().all(TableLine::is_only_label) {
        runs_on(&label.text) || is_unfinished || above.text.ends_with('-') || wraps_in_chinese
    } else if line.is_only_label() {
        runs_on(&label.text) || is_unfinished || wraps_in_chinese
    } else {
        wraps
            && runs_on(&label.text)
            && !line.has_amounts()
            && !row[0].label().is_some_and(|first| runs_on(&first.text))
    }
}

/// Figures that stand halfway between two lines are centred in their row. It ends as far below them as it begins above.
fn is_past_centred_row(row: Row<'_>, line: &TableLine) -> bool {
    let Some(at) = row.iter().position(TableLine::has_amounts).filter(|&at| at > 0) else { return false };
    step(&row[at - 1], &row[at]) < SAME_ROW_STEP && step(&row[at], line) > step(&row[0], &row[at]) + 0.5
}

/// Whether the first word of `next` would not have fitted after `label`.
fn is_full(label: &Phrase, next: &Phrase, columns: &Columns) -> bool {
    let word = next.text.chars().take_while(|&c| c != ' ' && !is_chinese(c)).count();
    label.right + (0.5 * word as f64 + 1.0) * label.size > columns.edges(0).1 && label.ems() > 5.0
}
