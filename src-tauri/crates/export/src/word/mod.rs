//! A Word document, with Word's own headings, lists, tables, footnotes and equations.

mod body;
mod images;
mod numbering;
mod package;
mod runs;
mod tables;

use footnote_protocol::{Problem, Result};

use self::body::Writer;
use crate::layout::{lay_out, title_of};
use crate::paper::Paper;
use crate::references::cited;

/// An A4 page without its margins, in twentieths of a point.
const TEXT_WIDTH: usize = 9070;

pub fn word(paper: &Paper) -> Result<Vec<u8>> {
    let parts = lay_out(paper);
    let references = cited(paper, &parts);
    let mut writer = Writer::new(paper, &references);
    let body = writer.document(&parts);
    package::pack(paper, title_of(paper, &parts), &body, &writer.annexes)
        .map_err(|error| Problem::Internal { detail: error.to_string() })
}
