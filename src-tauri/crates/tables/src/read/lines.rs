//! Splits delimited text into records, a piece at a time, so that a long file is never held whole.

use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;

use csv::StringRecord;
use footnote_protocol::{Problem, Result};

use super::{Record, unreadable};
use crate::limits::{self, MEGABYTE};

/// Keeps a line of nothing but separators, or a quotation mark that never closes, from filling the memory.
const LINE_MEGABYTES: usize = 16;
/// Small enough to stay in the processor's cache.
const PIECE_BYTES: usize = 1 << 17;

pub struct Lines<'a> {
    name: &'a str,
    separator: u8,
    /// The line ends that have been passed.
    passed: u64,
    record: Record,
}

pub fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

impl<'a> Lines<'a> {
    pub fn new(name: &'a str, separator: u8, lines_before: u64) -> Self {
        Self { name, separator, passed: lines_before, record: Record::default() }
    }

    /// `text` is UTF-8.
    pub fn each<E: From<Problem>>(
        mut self,
        text: impl Read,
        mut visit: impl FnMut(&Record) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let (name, mut text, mut piece, mut bytes) = (self.name, BufReader::new(text), Vec::new(), 0);
        loop {
            let (held, most) = (piece.len(), LINE_MEGABYTES * MEGABYTE);
            if held > most {
                return Err(self.unclosed_quote(self.passed + 1).into());
            }
            let read = text.by_ref().take(PIECE_BYTES.max(held) as u64).read_to_end(&mut piece);
            let rest_of_line = read.and_then(|_| text.by_ref().take(most as u64).read_until(b'\n', &mut piece));
            let is_last = rest_of_line.map_err(|error| unreadable(name, error))? == 0 || !piece.ends_with(b"\n");
            if piece.rsplit(|&byte| byte == b'\n').take(2).any(|line| line.len() > most) {
                return Err(unreadable(name, format!("a line is longer than {LINE_MEGABYTES} MB")).into());
            }
            bytes += piece.len() - held;
            limits::check_size(name, bytes, limits::TEXT_MEGABYTES)?;
            let whole_lines = str::from_utf8(&piece).map_err(|error| unreadable(name, error))?;
            match self.each_in(whole_lines, is_last, &mut visit)? {
                ControlFlow::Continue(left) if !is_last => drop(piece.drain(..piece.len() - left)),
                _ => return Ok(()),
            }
        }
    }

    /// Goes on with the number of bytes at the end that it left, since their record may go on in the next piece.
    fn each_in<E: From<Problem>>(
        &mut self,
        mut rest: &str,
        is_last: bool,
        visit: &mut impl FnMut(&Record) -> Result<ControlFlow<()>, E>,
    ) -> Result<ControlFlow<(), usize>, E> {
        // Until a line has quotation marks, splitting is enough, and takes half the time.
        while let Some(after) = self.record.split_line(rest, self.separator) {
            self.passed += 1;
            (rest, self.record.line) = (after, self.passed);
            if visit(&self.record)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        if rest.is_empty() {
            return Ok(ControlFlow::Continue(0));
        }
        let (mut reader, mut cells) = (reader(rest, self.separator), StringRecord::new());
        let (mut start, lines_before) = (0, self.passed);
        while reader.read_record(&mut cells).map_err(|error| unreadable(self.name, error))? {
            let end = reader.position().byte() as usize;
            if end == rest.len() && !is_last {
                break;
            }
            let raw = rest.as_bytes().get(start..end).unwrap_or_default();
            // The reader's position is before the blank lines that it passed over.
            let blank = raw.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            self.record.refill(&cells);
            self.record.line = self.passed + 1 + blank.filter(|&&byte| byte == b'\n').count() as u64;
            (start, self.passed) = (end, reader.position().line() - 1 + lines_before);
            let may_span_lines = self.passed >= self.record.line + u64::from(raw.ends_with(b"\n")) || end == rest.len();
            if may_span_lines && cells.as_slice().contains('\n') && !quotes_close(raw, self.separator) {
                return Err(self.unclosed_quote(self.record.line).into());
            }
            if visit(&self.record)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(rest.len() - start))
    }

    fn unclosed_quote(&self, line: u64) -> Problem {
        unreadable(self.name, format!("a quotation mark opens on line {line} and does not close"))
    }
}

/// Whether each quoted cell of a record ends where a cell can. If not, it has swallowed the rows below it.
fn quotes_close(raw: &[u8], separator: u8) -> bool {
    let is_edge = |byte: u8| byte == separator || byte == b'\n' || byte == b'\r';
    let (mut bytes, mut is_quoted, mut at_start) = (raw.iter().copied().peekable(), false, true);
    while let Some(byte) = bytes.next() {
        if byte == b'"' && !is_quoted {
            is_quoted = at_start;
        } else if byte == b'"' && bytes.next_if_eq(&b'"').is_none() {
            if bytes.peek().is_some_and(|&next| !is_edge(next) && next != b' ') {
                return false;
            }
            is_quoted = false;
        }
        at_start = is_edge(byte);
    }
    !is_quoted
}
