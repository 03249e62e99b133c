//! A row as it was written.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::names::one_line;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Record {
    text: String,
    /// Where each cell is in `text`, without its padding.
    cells: Vec<Range<usize>>,
    /// Which cells the file itself holds as numbers: their point is a decimal point, whatever the user's habit.
    exact: Vec<bool>,
    pub line: u64,
}

/// A record as it passes between processes: its line, and each cell with whether it is exact.
type Written = (u64, Vec<(String, bool)>);

impl From<Written> for Record {
    fn from((line, cells): Written) -> Self {
        let mut record = Self::on_line(line);
        cells.iter().for_each(|(text, is_exact)| record.push(text, *is_exact));
        record
    }
}

impl From<Record> for Written {
    fn from(record: Record) -> Self {
        (record.line, (0..record.width()).map(|index| (record.cell(index).into(), record.is_exact(index))).collect())
    }
}

impl Record {
    pub fn on_line(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    pub fn of<'a>(line: u64, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let mut record = Self::on_line(line);
        record.refill(cells);
        record
    }

    pub fn push(&mut self, text: &str, is_exact: bool) {
        self.append(text);
        self.exact.push(is_exact);
    }

    /// The same row with these cells alone.
    pub fn only(&self, columns: impl Iterator<Item = usize>) -> Self {
        let mut record = Self::on_line(self.line);
        columns.for_each(|index| record.push(self.cell(index), self.is_exact(index)));
        record
    }

    pub fn refill<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        self.clear();
        cells.into_iter().for_each(|cell| self.append(cell));
    }

    /// Becomes the first line of `text`, and returns what follows it. None for a line that takes more than splitting:
    /// it has a quotation mark or a lone carriage return, or it does not end.
    pub fn split_line<'a>(&mut self, text: &'a str, separator: u8) -> Option<&'a str> {
        let end = memchr::memchr3(b'\n', b'\r', b'"', text.as_bytes())?;
        let (line, rest) = text.split_at(end);
        let rest = rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n"))?;
        self.clear();
        self.text.push_str(line);
        let mut start = 0;
        // Eight bytes are searched at once, since cells are too short for a call to memchr to pay.
        let (words, last) = line.as_bytes().as_chunks::<8>();
        let mut padded = [b'\n'; 8];
        padded.iter_mut().zip(last).for_each(|(to, byte)| *to = *byte);
        for (number, word) in words.iter().chain([&padded]).enumerate() {
            let mut found = bytes_equal_to(separator, u64::from_le_bytes(*word));
            while found != 0 {
                let at = number * 8 + found.trailing_zeros() as usize / 8;
                self.cells.push(unpadded(line, start..at));
                (start, found) = (at + 1, found & (found - 1));
            }
        }
        self.cells.push(unpadded(line, start..end));
        Some(rest)
    }

    fn clear(&mut self) {
        self.text.clear();
        self.cells.clear();
        self.exact.clear();
    }

    fn append(&mut self, cell: &str) {
        let start = self.text.len();
        self.text.push_str(cell);
        self.cells.push(unpadded(&self.text, start..self.text.len()));
    }

    #[inline]
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |place| &self.text[place.clone()])
    }

    pub fn is_exact(&self, index: usize) -> bool {
        self.exact.get(index) == Some(&true)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|index| self.cell(index)).filter(|cell| !cell.is_empty())
    }

    pub fn as_line(&self, between: &str) -> String {
        one_line(&self.filled().collect::<Vec<_>>().join(between))
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(Range::is_empty)
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Its width without the empty cells at the end.
    pub fn reach(&self) -> usize {
        self.cells.iter().rposition(|place| !place.is_empty()).map_or(0, |index| index + 1)
    }
}

/// The highest bit of each such byte of `word`.
fn bytes_equal_to(byte: u8, word: u64) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    let differences = word ^ u64::from_le_bytes([byte; 8]);
    !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS)
}

#[inline(always)]
fn unpadded(text: &str, place: Range<usize>) -> Range<usize> {
    let bytes = &text.as_bytes()[place.clone()];
    let is_plain = |byte: &u8| byte.is_ascii_graphic() & (*byte != b'=');
    if bytes.first().is_none_or(is_plain) & bytes.last().is_none_or(is_plain) {
        return place;
    }
    unwrapped(&text[place.clone()], place.start)
}

fn unwrapped(cell: &str, start: usize) -> Range<usize> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0');
    match cell.as_bytes() {
        // How exports keep Excel from taking a code for a number.
        [b'=', b'"', inner @ .., b'"'] if !inner.contains(&b'"') => start + 2..start + cell.len() - 1,
        _ => {
            let rest = cell.trim_start_matches(is_padding);
            let start = start + cell.len() - rest.len();
            start..start + rest.trim_end_matches(is_padding).len()
        }
    }
}
