//! A second row of heading: names below the names of their groups, or units below the names.

use super::header::{Look, usual_look};
use super::{Record, units};

const LONGEST_UNIT: usize = 16;

/// Whether `row` gives the units of the columns in `below`. One must be unmistakable, or it could be a row of data.
pub fn is_units(row: &Record, below: &[Record]) -> bool {
    let mut has_known_unit = false;
    for index in (0..row.reach()).filter(|&index| Look::of(row.cell(index)) != Look::Gap) {
        let (cell, column) = (row.cell(index), usual_look(below, index));
        let is_label = ["unit", "units", "单位"].contains(&&*bare(cell).to_lowercase());
        let is_unit = column.is_value() && cell.chars().count() <= LONGEST_UNIT && !recurs(cell, index, below);
        if Look::of(cell).is_value() || !(is_label || is_unit) {
            return false;
        }
        has_known_unit |= is_label || bare(cell) != cell || units::is_listed(cell) || cell == "A";
    }
    has_known_unit && (0..row.reach()).any(|index| unit(row, index).is_some() && usual_look(below, index).is_value())
}

pub fn unit(units: &Record, index: usize) -> Option<&str> {
    Some(bare(units.cell(index))).filter(|unit| Look::of(unit) == Look::Words)
}

fn bare(cell: &str) -> &str {
    let within = |(open, close)| cell.strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']'), ('（', '）')].into_iter().find_map(within).map_or(cell, str::trim)
}

fn recurs(cell: &str, index: usize, below: &[Record]) -> bool {
    below.iter().any(|row| row.cell(index) == cell)
}

/// Whether `names` is the lower row of a header: it names each column of values, and a cell above spans several.
pub fn is_under_groups(groups: &Record, names: &Record, below: &[Record]) -> bool {
    let (mut names_values, mut has_span) = (false, false);
    for index in 0..names.reach().max(groups.reach()) {
        let (name, column) = (names.cell(index), usual_look(below, index));
        match Look::of(name) {
            Look::Gap if column.is_value() && groups.cell(index).is_empty() => return false,
            Look::Gap => continue,
            Look::Words if !recurs(name, index, below) => {}
            Look::Year if column == Look::Number => {}
            _ => return false,
        }
        names_values |= column.is_value();
        let group = group_of(groups, names, index);
        has_span |=
            index > 0 && column != Look::Gap && !group.is_empty() && group == group_of(groups, names, index - 1);
    }
    names_values && has_span
}

/// A merged cell is saved in the first of its columns. One with no other name below it was merged downwards.
fn group_of<'a>(groups: &'a Record, names: &Record, index: usize) -> &'a str {
    let first = (0..=index).rfind(|&at| !groups.cell(at).is_empty() || names.cell(at).is_empty());
    first.filter(|&at| at == index || !["", groups.cell(at)].contains(&names.cell(at))).map_or("", |at| groups.cell(at))
}

pub fn joined(groups: &Record, names: &Record) -> Record {
    let mut header = Record::default();
    for index in 0..groups.width().max(names.width()) {
        let (group, name) = (group_of(groups, names, index), names.cell(index));
        header.push(format!("{} {name}", if group == name { "" } else { group }).trim(), false);
    }
    header
}
