//! Notices one label written in two ways, which would split its group in a query.

use std::collections::{BTreeSet, HashMap};

use footnote_protocol::table::TableNote;

use super::number::narrow;

/// With more distinct values, or longer ones, a column does not hold labels.
const MOST_LABELS: usize = 200;
const LONGEST_LABEL: usize = 100;
/// Looking every cell up would slow a large file down.
const CELLS_SEEN: u32 = 20_000;

#[derive(Clone, Default)]
pub struct Spellings {
    labels: BTreeSet<String>,
    seen: u32,
}

impl Spellings {
    #[inline]
    pub fn see(&mut self, cell: &str) {
        if self.seen < CELLS_SEEN && self.labels.len() <= MOST_LABELS && cell.len() <= LONGEST_LABEL {
            self.seen += 1;
            if !self.labels.contains(cell) {
                self.labels.insert(cell.into());
            }
        }
    }

    pub fn note(&self, column: &str) -> Option<TableNote> {
        if self.labels.len() > MOST_LABELS {
            return None;
        }
        let mut earlier = HashMap::new();
        let alike = self.labels.iter().find_map(|label| Some((earlier.insert(folded(label)?, label)?, label)));
        let (one, other) = alike.or_else(|| {
            let mut loose = self.labels.iter().filter(|label| label.contains(is_accent));
            loose.find_map(|one| Some((one, self.labels.iter().find(|other| joins_accents_of(other, one))?)))
        })?;
        Some(TableNote::Spellings { column: column.into(), one: one.clone(), other: other.clone() })
    }
}

fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}')
}

/// macOS stores é as e and an accent. Whether `joined` is `loose` with an accented letter in each such place.
fn joins_accents_of(joined: &str, loose: &str) -> bool {
    let mut loose = loose.chars().peekable();
    let is_alike = joined.chars().all(|letter| {
        let base = loose.next();
        let accents = std::iter::from_fn(|| loose.next_if(|&c| is_accent(c))).count();
        if accents > 0 { !letter.is_ascii() } else { base == Some(letter) }
    });
    is_alike && loose.next().is_none()
}

fn folded(label: &str) -> Option<String> {
    let plain: String = label.chars().map(narrow).flat_map(char::to_lowercase).collect();
    Some(plain.trim_end_matches(['.', '。']).to_owned()).filter(|plain| !plain.is_empty())
}
