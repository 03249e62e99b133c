//! Finds the lines of a table's header, and the columns that each of its phrases stands over.

use std::ops::RangeInclusive;

use super::columns::Columns;
use super::layout::{Entry, TableLine};
use super::phrases::runs_on;
use crate::pdf::rules::{REACH, Rules, between};

const MOST_LINES: usize = 10;

/// Returns how many lines the header has, and widens its entries to the columns that they name.
pub(super) fn find_header(lines: &mut [TableLine], columns: &Columns, rules: &Rules) -> usize {
    let mut end = ruled_end(lines, 0, columns).unwrap_or_else(|| unruled_end(lines));
    widen(lines, end, columns, rules);
    // A header over several columns needs another under it.
    let is_wide = |entry: &Entry| entry.column() > 0 && entry.columns.clone().count() > 1;
    while lines[end - 1].entries.iter().any(is_wide)
        && lines.get(end).is_some_and(|next| next.entries.len() > 1 && !is_data(next))
    {
        end = ruled_end(lines, end, columns).unwrap_or(end + 1);
        widen(lines, end, columns, rules);
    }
    end
}

fn is_data(line: &TableLine) -> bool {
    line.label().is_some() && line.has_amounts()
}

/// Returns the first line after `start` that has a rule across the table above it, unless a row of figures comes first.
fn ruled_end(lines: &[TableLine], start: usize, columns: &Columns) -> Option<usize> {
    let is_ruled =
        |line: &TableLine| (0..columns.count()).all(|column| line.has_rule_over(columns.middle(&(column..=column))));
    let end = (start + 1..lines.len().min(MOST_LINES)).find(|&at| is_ruled(&lines[at]))?;
    let rows = lines[start + 1..end].iter().filter(|line| is_data(line)).count();
    let labels = lines[start..end]
        .iter()
        .filter(|line| line.entries.len() > 1 && line.label().is_some_and(|label| !runs_on(&label.text)))
        .count();
    (rows == 0 && labels <= 3 || rows == 1 && labels == 1).then_some(end)
}

fn unruled_end(lines: &[TableLine]) -> usize {
    let (mut end, mut has_label) = (1, lines[0].label().is_some());
    while let Some(line) = lines.get(end).filter(|_| end < MOST_LINES) {
        let is_new_label = line.label().is_some_and(|label| has_label && !runs_on(&label.text));
        let is_section = line.is_only_label() && lines.get(end + 1).is_none_or(|next| next.label().is_some());
        // With no figures below, nothing tells a second line of the header from a first row.
        let is_first_row = line.label().is_some()
            && !lines[end..].iter().any(is_data)
            && lines[0].entries.len() + 1 >= line.entries.len();
        if is_data(line)
            || is_new_label
            || is_section
            || is_first_row
            || has_label && line.has_amounts() && line.entries.iter().all(|entry| !runs_on(&entry.phrase.text))
        {
            break;
        }
        has_label |= line.label().is_some();
        end += 1;
    }
    end
}

fn widen(lines: &mut [TableLine], end: usize, columns: &Columns, rules: &Rules) {
    for row in 0..end {
        for place in 0..lines[row].entries.len() {
            let entries = &lines[row].entries;
            let first = place.checked_sub(1).map_or(0, |before| entries[before].columns.end() + 1);
            let last = entries.get(place + 1).map_or(columns.count(), Entry::column).saturating_sub(1);
            let (entry, free) =
                (&entries[place], first.min(entries[place].column())..=last.max(*entries[place].columns.end()));
            let below = &lines[row + 1..end];
            let wide = boxed(entry, &free, columns, rules)
                .or_else(|| underlined(entry, entries, below, columns))
                .or_else(|| centred(entry, &free, below, columns));
            if let Some(wide) = wide {
                lines[row].entries[place].columns = wide;
            }
        }
    }
}

/// Among vertical rules, a cell reaches to the nearest ones that are drawn at its height.
fn boxed(
    entry: &Entry,
    free: &RangeInclusive<usize>,
    columns: &Columns,
    rules: &Rules,
) -> Option<RangeInclusive<usize>> {
    let is_drawn = |divider: usize| {
        let x = columns.dividers[divider].left;
        between(&rules.down, x - REACH, x + 2.0 * REACH)
            .iter()
            .any(|rule| (rule.from..rule.to).contains(&entry.phrase.centre().y))
    };
    let first = (0..entry.column()).rev().find(|&divider| is_drawn(divider)).map_or(0, |divider| divider + 1);
    let last = (*entry.columns.end()..columns.dividers.len())
        .find(|&divider| is_drawn(divider))
        .unwrap_or(columns.dividers.len());
    let has_border = first > 0 || last < columns.dividers.len();
    (has_border && free.contains(&first) && free.contains(&last)).then_some(first..=last)
}

/// A short rule under a phrase shows which columns it stands over.
fn underlined(entry: &Entry, line: &[Entry], below: &[TableLine], columns: &Columns) -> Option<RangeInclusive<usize>> {
    let x = entry.phrase.centre().x;
    let rule = below.iter().take(3).flat_map(|line| &line.rules_above).find(|rule| rule.covers(x))?;
    let covered: Vec<usize> =
        (0..columns.count()).filter(|&column| rule.covers(columns.middle(&(column..=column)))).collect();
    let is_alone = line.iter().filter(|other| rule.covers(other.phrase.centre().x)).count() == 1;
    (is_alone && covered.len() < columns.count()).then_some(*covered.first()?..=*covered.last()?)
}

/// With no rule to go by, a phrase stands over the widest run of headers that it is in the middle of.
fn centred(
    entry: &Entry,
    free: &RangeInclusive<usize>,
    below: &[TableLine],
    columns: &Columns,
) -> Option<RangeInclusive<usize>> {
    let (x, em, own) = (entry.phrase.centre().x, entry.phrase.size, &entry.columns);
    let (left, right) = columns.edges(entry.column());
    let is_in_one_column =
        own.clone().count() == 1 && entry.phrase.left > left - 0.1 * em && entry.phrase.right < right + 0.1 * em;
    if below.is_empty() || entry.column() == 0 || is_in_one_column {
        return None;
    }
    let firsts = (*free.start()).max(1)..=entry.column();
    let runs = firsts.flat_map(|first| (*own.end()..=*free.end()).map(move |last| first..=last));
    runs.filter(|run| (columns.middle(run) - x).abs() < 1.5 * em).max_by_key(|run| run.clone().count())
}
