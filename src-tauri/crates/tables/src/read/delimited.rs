//! CSV and its relatives: finds the separator, and splits the lines.

use std::borrow::Cow;
use std::ops::ControlFlow;

use csv::StringRecord;
use footnote_protocol::table::{Ground, Reading, TableNote};
use footnote_protocol::{Problem, Result};

use super::header::{Look, SAMPLE};
use super::{Record, unreadable};
use crate::limits;

/// The later wins a tie, since commas turn up inside cells most often and tabs least.
const SEPARATORS: [u8; 4] = *b",|;\t";
/// Occurs in no UTF-8 text, so each line is one cell.
const NO_SEPARATOR: u8 = 0xff;
const SAMPLE_BYTES: usize = 1 << 20;
/// Keeps a line of nothing but separators from filling the memory.
const LINE_MEGABYTES: usize = 16;

pub struct Delimited<'a> {
    name: String,
    text: Cow<'a, str>,
    lines_before: u64,
    pub separator: u8,
    pub note: Option<TableNote>,
}

pub fn open<'a>(name: &str, text: &'a str, lines_before: u64, reading: Reading) -> Result<Delimited<'a>> {
    let (declared, text) = declared_separator(text);
    let is_old_mac = !head(text).trim_end().contains('\n') && head(text).trim_end().contains('\r');
    let mut text = if is_old_mac { Cow::Owned(text.replace('\r', "\n")) } else { Cow::Borrowed(text) };
    if is_binary(head(&text)) {
        return Err(unreadable(name, "it is not text"));
    }
    if has_line_longer_than(LINE_MEGABYTES * limits::MEGABYTE, &text) {
        return Err(unreadable(name, format!("a line is longer than {LINE_MEGABYTES} MB")));
    }
    let (separator, why) = match (reading.separator, declared) {
        (Some(sign), _) if !sign.is_ascii() || matches!(sign, '"' | '\r' | '\n') => {
            return Err(unreadable(name, format!("{sign:?} cannot part columns")));
        }
        (Some(sign), _) => (sign as u8, Some(Ground::Chosen)),
        (_, Some(sign)) => (sign, None),
        _ => guess_separator(head(&text)),
    };
    let is_padded_quote = |cell: &str| cell.starts_with(' ') && cell.trim_start().starts_with('"');
    if written(head(&text), separator).take(SAMPLE).any(|cells| cells.iter().any(is_padded_quote)) {
        text = Cow::Owned(without_padding(&text, separator));
    }
    let sign = if separator == b'\t' { "tab".into() } else { char::from(separator).to_string() };
    let note = why.map(|why| TableNote::Separator { separator: sign, why });
    let lines_before = lines_before + u64::from(declared.is_some());
    Ok(Delimited { name: name.into(), text, lines_before, separator, note })
}

/// Fixed-width exports pad the end of a cell with NULs. Anywhere else, one is no part of a text.
fn is_binary(text: &str) -> bool {
    let ends_cell = |byte: u8| SEPARATORS.contains(&byte) || b"\r\n\" ".contains(&byte);
    text.split('\0').skip(1).any(|after| after.bytes().next().is_some_and(|byte| !ends_cell(byte)))
}

fn has_line_longer_than(bytes: usize, text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let Some(stretch) = rest.get(..=bytes) {
        let Some(end) = stretch.iter().rposition(|&byte| byte == b'\n') else { return true };
        rest = &rest[end + 1..];
    }
    false
}

impl Delimited<'_> {
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn each<E: From<Problem>>(
        &self,
        mut visit: impl FnMut(&Record) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let (mut rest, mut record) = (&*self.text, Record::on_line(self.lines_before));
        // Until a line has quotation marks, splitting is enough, and takes half the time.
        while let Some(after) = record.split_line(rest, self.separator) {
            (rest, record.line) = (after, record.line + 1);
            if visit(&record)?.is_break() {
                return Ok(());
            }
        }
        let (mut reader, mut cells) = (reader(rest, self.separator), StringRecord::new());
        let (mut start, mut lines, lines_before) = (0, record.line + 1, record.line);
        while reader.read_record(&mut cells).map_err(|error| unreadable(&self.name, error))? {
            record.refill(&cells);
            let end = reader.position().byte() as usize;
            let raw = rest.as_bytes().get(start..end).unwrap_or_default();
            // The reader's position is before the blank lines that it passed over.
            let blank = raw.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            record.line = lines + blank.filter(|&&byte| byte == b'\n').count() as u64;
            (start, lines) = (end, reader.position().line() + lines_before);
            let may_span_lines = lines > record.line + u64::from(raw.ends_with(b"\n")) || end == rest.len();
            if may_span_lines && cells.as_slice().contains('\n') && !quotes_close(raw, self.separator) {
                let detail = format!("a quotation mark opens on line {} and does not close", record.line);
                return Err(unreadable(&self.name, detail).into());
            }
            if visit(&record)?.is_break() {
                break;
            }
        }
        Ok(())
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

/// Excel's `sep=;` on the first line.
fn declared_separator(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_end_matches('\r').trim_matches('"').as_bytes() {
        [s, e, p, b'=', sign, ..] if [*s, *e, *p].eq_ignore_ascii_case(b"sep") && SEPARATORS.contains(sign) => {
            (Some(*sign), rest)
        }
        _ => (None, text),
    }
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE_BYTES)]
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn written(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    reader(text, separator).into_records().map_while(|cells| cells.ok())
}

fn sample(text: &str, separator: u8) -> Vec<Record> {
    written(text, separator).map(|cells| Record::of(0, &cells)).filter(|r| !r.is_blank()).take(SAMPLE).collect()
}

/// How well a sign parts the first lines, in thousandths.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// Lines that have the usual number of cells, and no quotation marks left over.
    even_lines: usize,
    /// Cells that are numbers or dates.
    values: usize,
}

fn score(text: &str, separator: u8) -> Option<Score> {
    let records = sample(text, separator);
    let with_width = |width: usize| records.iter().filter(move |record| record.width() == width);
    let width = records.iter().map(|r| r.width()).filter(|&w| w > 1).max_by_key(|&w| with_width(w).count())?;
    // A sign that the first line lacks and most others too is part of the text.
    let parted = records.iter().filter(|record| record.width() > 1).count();
    let ends_parted = records.len() > 2 && records.iter().rev().take(2).all(|record| record.width() == width);
    if records.first()?.width() == 1 && parted * 2 <= records.len() && !ends_parted {
        return None;
    }
    let has_stray_quote = |record: &Record| record.filled().any(|cell| cell.matches('"').count() % 2 == 1);
    let even = with_width(width).map(|record| if has_stray_quote(record) { 900 } else { 1000 }).sum::<usize>();
    let cells = || records.iter().flat_map(|record| record.filled().take(limits::COLUMNS));
    let values = cells().filter(|cell| Look::of(cell).is_value()).count();
    Some(Score { even_lines: even / records.len(), values: values * 1000 / cells().count().max(1) })
}

fn guess_separator(text: &str) -> (u8, Option<Ground>) {
    // One name above lines such as 1,5 or 1,234 is one column of numbers.
    if let [name, below @ ..] = sample(text, NO_SEPARATOR).as_slice()
        && !name.cell(0).bytes().any(|byte| SEPARATORS.contains(&byte))
        && below.iter().all(|record| Look::of(record.cell(0)) != Look::Words && !record.cell(0).contains('\t'))
    {
        return (NO_SEPARATOR, None);
    }
    let mut scores: Vec<_> = SEPARATORS.iter().filter_map(|&sign| Some((score(text, sign)?, sign))).collect();
    scores.sort_by_key(|(score, _)| *score);
    match *scores.as_slice() {
        [] => (NO_SEPARATOR, None),
        [.., (second, _), (best, sign)] if second.even_lines == best.even_lines => {
            (sign, Some(if best.values > second.values { Ground::Regular } else { Ground::Usual }))
        }
        [.., (_, sign)] => (sign, None),
    }
}

/// Drops the spaces before an opening quotation mark, after which the reader would not know it for one.
fn without_padding(text: &str, separator: u8) -> String {
    let (mut out, mut is_quoted, mut just_closed) = (String::with_capacity(text.len()), false, false);
    for c in text.chars() {
        let was_quoted = is_quoted;
        if c == '"' && (is_quoted || just_closed) {
            is_quoted = !is_quoted;
        } else if c == '"' {
            let before = out.trim_end_matches(' ');
            is_quoted = before.bytes().next_back().is_none_or(|byte| byte == separator || byte == b'\n');
            out.truncate(if is_quoted { before.len() } else { out.len() });
        }
        just_closed = was_quoted && !is_quoted;
        out.push(c);
    }
    out
}
