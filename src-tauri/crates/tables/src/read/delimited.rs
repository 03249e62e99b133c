//! CSV and its relatives: finds the separator and where the rows start.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::ControlFlow;

use csv::StringRecord;
use footnote_protocol::table::{Ground, Reading, TableNote};
use footnote_protocol::{Problem, Result};

use super::header::{Look, SAMPLE};
use super::lines::{Lines, reader};
use super::{Record, unreadable};
use crate::{Open, limits};

/// The later wins a tie, since commas turn up inside cells most often and tabs least.
const SEPARATORS: [u8; 4] = *b",|;\t";
/// Occurs in no UTF-8 text, so each line is one cell.
const NO_SEPARATOR: u8 = 0xff;
const SAMPLE_BYTES: usize = 1 << 20;

pub struct Delimited<'a> {
    name: String,
    text: Text<'a>,
    lines_before: u64,
    pub separator: u8,
    pub note: Option<TableNote>,
}

enum Text<'a> {
    Held(Cow<'a, str>),
    /// Its rows start after `skipped` bytes.
    InFile {
        file: Open<'a>,
        skipped: usize,
    },
}

pub fn open<'a>(name: &str, text: &'a str, lines_before: u64, reading: Reading) -> Result<Delimited<'a>> {
    let (declared, text) = declared_separator(text);
    let is_old_mac = !head(text).trim_end().contains('\n') && head(text).trim_end().contains('\r');
    let mut text = if is_old_mac { Cow::Owned(text.replace('\r', "\n")) } else { Cow::Borrowed(text) };
    if is_binary(head(&text)) {
        return Err(unreadable(name, "it is not text"));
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
    Ok(Delimited { name: name.into(), text: Text::Held(text), lines_before, separator, note })
}

/// Fixed-width exports pad the end of a cell with NULs. Anywhere else, one is no part of a text.
fn is_binary(text: &str) -> bool {
    let ends_cell = |byte: u8| SEPARATORS.contains(&byte) || b"\r\n\" ".contains(&byte);
    text.split('\0').skip(1).any(|after| after.bytes().next().is_some_and(|byte| !ends_cell(byte)))
}

impl Delimited<'_> {
    /// Goes on in `file`, which starts with the `opening` that this was made from. None if the text had to be changed.
    pub fn continued_in<'f>(self, file: Open<'f>, opening: &str) -> Option<Delimited<'f>> {
        let Self { name, text: Text::Held(Cow::Borrowed(rows)), lines_before, separator, note } = self else {
            return None;
        };
        let text = Text::InFile { file, skipped: opening.len() - rows.len() };
        Some(Delimited { name, text, lines_before, separator, note })
    }

    pub fn is_within(&self, bytes: usize) -> bool {
        matches!(&self.text, Text::Held(text) if text.len() <= bytes)
    }

    pub fn each<E: From<Problem>>(&self, visit: impl FnMut(&Record) -> Result<ControlFlow<()>, E>) -> Result<(), E> {
        let text = self.rows().map_err(|error| unreadable(&self.name, error))?;
        Lines::new(&self.name, self.separator, self.lines_before).each(text, visit)
    }

    fn rows(&self) -> io::Result<Box<dyn Read + '_>> {
        match self.text {
            Text::Held(ref text) => Ok(Box::new(text.as_bytes())),
            Text::InFile { file, skipped } => {
                let mut text = file()?;
                text.read_exact(&mut vec![0; skipped])?;
                Ok(text)
            }
        }
    }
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
