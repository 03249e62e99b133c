//! A row as it was written.

use std::ops::Range;

use crate::names::one_line;

#[derive(Clone, Default)]
pub struct Record {
    text: String,
    /// Where each cell is in `text`, without its padding.
    cells: Vec<Range<usize>>,
    /// Which cells the file itself holds as numbers: their point is a decimal point, whatever the user's habit.
    exact: Vec<bool>,
    pub line: u64,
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
        self.clear();
        let (bytes, mut start) = (text.as_bytes(), 0);
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == separator {
                self.cells.push(unpadded(text, start..at));
                start = at + 1;
            } else if byte <= b'"' && matches!(byte, b'"' | b'\r' | b'\n') {
                let rest = text[at..].strip_prefix('\n').or_else(|| text[at..].strip_prefix("\r\n"))?;
                self.cells.push(unpadded(text, start..at));
                self.text.push_str(&text[..at]);
                return Some(rest);
            }
        }
        None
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

#[inline]
fn unpadded(text: &str, place: Range<usize>) -> Range<usize> {
    match text.as_bytes()[place.clone()] {
        [b'!'..=b'<' | b'>'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] | [] => place,
        _ => unwrapped(&text[place.clone()], place.start),
    }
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
